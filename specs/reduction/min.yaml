op: min
summary: The smallest element over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: np.min(x, axes, keepdims=keepdims)
bindings:
  torch:
    forward: torch.amin(x, axes, keepdims)
    variants:
      with_indices: {forward: "torch.min(x, axis, keepdims).values", when: "isinstance(axis, int)"}
  tensorflow: tf.reduce_min(x, axes, keepdims)
  keras: keras.ops.min(x, axes, keepdims)
  jax: jnp.min(x, axes, keepdims=keepdims)
  chainer: F.min(x, axes, keepdims)
  nnabla:
    forward: F.min(x, axes, keepdims)
    variants:
      positive_axes:
        forward: F.min(x, np.mod(axis, x.ndim).tolist(), keepdims)
        composed: true
        when: axis not in (0, None)
