op: norm
summary: The vector norm of order 1, 2 or infinity along an axis, or of all elements.
params:
  order: [2, 1, inf]
  axis: [-1, 0, null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  p: np.inf if order == "inf" else order
inputs:
  x: {shape: shape}
reference: |
  if order == 1:
      return np.sum(np.abs(x), axis, keepdims=keepdims)
  if order == 2:
      return np.sqrt(np.sum(x * x, axis, keepdims=keepdims))
  return np.max(np.abs(x), axis, keepdims=keepdims)
bindings:
  torch: torch.linalg.vector_norm(x, p, axis, keepdims)
  tensorflow: tf.norm(x, p, axis, keepdims)
  keras: |
    if axis is None:
        # Without an axis it would take a matrix norm.
        return keras.ops.reshape(keras.ops.norm(keras.ops.ravel(x), p), [1] * x.ndim * keepdims)
    return keras.ops.norm(x, p, axis, keepdims)
  jax: jnp.linalg.vector_norm(x, axis=axis, keepdims=keepdims, ord=p)
  nnabla:
    forward: F.norm(x, p, axis, keepdims)
    unsupported:
      - {when: order == "inf", reason: "F.norm is defined as a sum of powers, and has no maximum norm"}
