op: acosh
summary: The inverse hyperbolic cosine.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [1, .inf]}
reference: np.arccosh(x)
bindings:
  torch: torch.acosh(x)
  tensorflow: tf.math.acosh(x)
  keras: keras.ops.arccosh(x)
  jax: jnp.arccosh(x)
  nnabla: F.acosh(x)
