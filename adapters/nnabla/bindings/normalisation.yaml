batch_norm: |
  along = [n if i == axis % x.ndim else 1 for i, n in enumerate(x.shape)]
  given = [t if t is None else F.reshape(t, along, inplace=False) for t in (b, w, mean, var)]
  return F.batch_normalization(x, *given, [axis], eps=eps, batch_stat=training)

group_norm: |
  channel = axis % x.ndim
  along = [n if i == channel else 1 for i, n in enumerate(x.shape)]
  lift = lambda t: F.reshape(t, along, inplace=False) if affine else None
  return F.group_normalization(x, lift(b), lift(w), groups, channel, eps=eps)

layer_norm: |
  outer = list(range(x.ndim))[:axis]
  lift = lambda t: F.reshape(t, (1,) * len(outer) + t.shape, inplace=False) if affine else None
  return F.layer_normalization(x, lift(b), lift(w), outer, eps)
