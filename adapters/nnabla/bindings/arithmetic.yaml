add: |
  if a is None or b is None:
      return scalar_a + b if a is None else a + scalar_b
  # It broadcasts between equal ranks only.
  rank = max(a.ndim, b.ndim)
  lift = lambda t: t if t.ndim == rank else F.reshape(t, (1,) * (rank - t.ndim) + t.shape, inplace=False)
  return F.add2(lift(a), lift(b))

axiswise_bias: x + F.reshape(b, along, inplace=False)
axiswise_scale: x * F.reshape(w, along, inplace=False)

div: |
  if a is None or b is None:
      return scalar_a / b if a is None else a / scalar_b
  # It broadcasts between equal ranks only.
  rank = max(a.ndim, b.ndim)
  lift = lambda t: t if t.ndim == rank else F.reshape(t, (1,) * (rank - t.ndim) + t.shape, inplace=False)
  return F.div2(lift(a), lift(b))

mul: |
  if a is None or b is None:
      return scalar_a * b if a is None else a * scalar_b
  # It broadcasts between equal ranks only.
  rank = max(a.ndim, b.ndim)
  lift = lambda t: t if t.ndim == rank else F.reshape(t, (1,) * (rank - t.ndim) + t.shape, inplace=False)
  return F.mul2(lift(a), lift(b))

scalar_affine: {forward: x * scale + offset, composed: true}

sub: |
  if a is None or b is None:
      return scalar_a - b if a is None else a - scalar_b
  # It broadcasts between equal ranks only.
  rank = max(a.ndim, b.ndim)
  lift = lambda t: t if t.ndim == rank else F.reshape(t, (1,) * (rank - t.ndim) + t.shape, inplace=False)
  return F.sub2(lift(a), lift(b))
