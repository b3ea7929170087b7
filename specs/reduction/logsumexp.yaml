op: logsumexp
summary: The logarithm of the sum of exp(x) over some axes, or over all.
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
inputs:
  x: {shape: shape}
reference: ref.logsumexp(x, axes, keepdims)
bindings:
  torch: torch.logsumexp(x, tuple(range(x.ndim)) if axis is None else axes, keepdims)
  tensorflow: tf.reduce_logsumexp(x, axes, keepdims)
  keras: keras.ops.logsumexp(x, axes, keepdims)
  jax: jax.nn.logsumexp(x, axes, keepdims=keepdims)
  chainer:
    forward: F.logsumexp(x, axes)
    unsupported:
      - {when: keepdims, reason: F.logsumexp has no keepdims}
