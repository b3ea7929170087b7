op: asinh
summary: The inverse hyperbolic sine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.arcsinh(x)
bindings:
  torch: torch.asinh(x)
  tensorflow: tf.math.asinh(x)
  keras: keras.ops.arcsinh(x)
  jax: jnp.arcsinh(x)
  nnabla: F.asinh(x)
