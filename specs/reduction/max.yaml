op: max
summary: The largest element over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: np.max(x, axes, keepdims=keepdims)
bindings:
  torch:
    forward: torch.amax(x, axes, keepdims)
    variants:
      with_indices: {forward: "torch.max(x, axis, keepdims).values", when: "isinstance(axis, int)"}
  tensorflow: tf.reduce_max(x, axes, keepdims)
  keras: keras.ops.max(x, axes, keepdims)
  jax: jnp.max(x, axes, keepdims=keepdims)
  chainer: F.max(x, axes, keepdims)
  nnabla:
    forward: F.max(x, axes, keepdims)
    variants:
      positive_axes:
        forward: F.max(x, np.mod(axis, x.ndim).tolist(), keepdims)
        composed: true
        when: axis not in (0, None)
