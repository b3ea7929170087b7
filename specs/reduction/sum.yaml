op: sum
summary: The sum over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: np.sum(x, axes, keepdims=keepdims)
invalid:
  axis_out_of_range:
    params: {axis: 2}
bindings:
  torch: torch.sum(x, axes, keepdims)
  tensorflow: tf.reduce_sum(x, axes, keepdims)
  keras: keras.ops.sum(x, axes, keepdims)
  jax: jnp.sum(x, axes, keepdims=keepdims)
  chainer: F.sum(x, axes, keepdims)
  nnabla:
    forward: F.sum(x, axes, keepdims)
    variants:
      positive_axes:
        forward: F.sum(x, np.mod(axis, x.ndim).tolist(), keepdims)
        composed: true
        when: isinstance(axis, list)
