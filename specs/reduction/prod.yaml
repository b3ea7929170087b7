op: prod
summary: The product over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  # Short, since a long product leaves every dtype's range.
  shape: [[5, 7], [2, 3, 2, 3]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: np.prod(x, axes, keepdims=keepdims)
bindings:
  torch:
    forward: |
      if axis is None:
          return torch.prod(x).reshape([1] * x.ndim * keepdims)
      return torch.prod(x, axis, keepdims)
    unsupported:
      - {when: "isinstance(axis, list)", reason: torch.prod takes one axis or all}
  tensorflow: tf.reduce_prod(x, axes, keepdims)
  keras: keras.ops.prod(x, axes, keepdims)
  jax: jnp.prod(x, axes, keepdims=keepdims)
  chainer: F.prod(x, axes, keepdims)
  nnabla:
    forward: F.prod(x, axes, keepdims)
    variants:
      positive_axes:
        forward: F.prod(x, np.mod(axis, x.ndim).tolist(), keepdims)
        composed: true
        when: axis not in (0, None)
