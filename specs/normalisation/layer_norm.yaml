op: layer_norm
summary: x standardised over the axes from `axis` to the last, then scaled by w and shifted by b.
params:
  axis: [-1, 1]
  eps: [1e-5, 0.1]
  affine: [true, false]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  w: {shape: "shape[axis:]", when: affine}
  b: {shape: "shape[axis:]", when: affine}
reference: |
  axes = tuple(range(x.ndim))[axis:]
  centred = x - np.mean(x, axes, keepdims=True)
  y = centred / np.sqrt(np.mean(centred**2, axes, keepdims=True) + eps)
  return y * w + b if affine else y
bindings:
  torch: F.layer_norm(x, x.shape[axis:], w, b, eps)
  keras: |
    layer = keras.layers.LayerNormalization(list(range(x.ndim))[axis:], eps, center=affine, scale=affine)
    return call_layer(layer, [w, b], x)
  jax:
    forward: |
      y = jax.nn.standardize(x, tuple(range(x.ndim))[axis:], epsilon=eps)
      return y * w + b if affine else y
    composed: affine
    variants:
      stable:
        forward: |
          y = jax.nn.standardize(x, tuple(range(x.ndim))[axis:], epsilon=eps, algorithm="stable")
          return y * w + b if affine else y
        composed: affine
        when: axis == -1 and eps == 1e-5
  chainer:
    forward: |
      rows = F.reshape(x, (-1, w.size))
      return F.reshape(F.layer_normalization(rows, F.flatten(w), F.flatten(b), eps), x.shape)
    unsupported:
      - {when: not affine, reason: F.layer_normalization requires gamma and beta}
  nnabla: |
    outer = list(range(x.ndim))[:axis]
    lift = lambda t: F.reshape(t, (1,) * len(outer) + t.shape, inplace=False) if affine else None
    return F.layer_normalization(x, lift(b), lift(w), outer, eps)
