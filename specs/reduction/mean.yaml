op: mean
summary: The arithmetic mean over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  # 70,000 is a count that float16 cannot hold.
  shape: [[3, 67], [2, 3, 4, 5], [70000]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
where: len(shape) > 1 or axis == -1
inputs:
  x: {shape: shape}
reference: np.mean(x, axes, keepdims=keepdims)
bindings:
  torch: torch.mean(x, axes, keepdims)
  tensorflow: tf.reduce_mean(x, axes, keepdims)
  keras: keras.ops.mean(x, axes, keepdims)
  jax: jnp.mean(x, axes, keepdims=keepdims)
  chainer: F.mean(x, axes, keepdims=keepdims)
  nnabla:
    forward: F.mean(x, axes, keepdims)
    variants:
      positive_axes:
        forward: F.mean(x, np.mod(axis, x.ndim).tolist(), keepdims)
        composed: true
        when: axis not in (0, None)
