op: repeat_vector
summary: Each row of x (batch, features), repeated along a new middle axis.
params:
  repeats: [4, 1]
blocks:
  sizes:
    - {batch: 3, features: 7}
    - {batch: 4, features: 4}
inputs:
  x: {shape: [batch, features]}
reference: np.repeat(x[:, None], repeats, axis=1)
bindings:
  torch: torch.repeat_interleave(x[:, None], repeats, dim=1)
  tensorflow: tf.repeat(x[:, None], repeats, axis=1)
  keras: keras.layers.RepeatVector(repeats)(x)
  jax: jnp.repeat(x[:, None], repeats, axis=1)
  chainer: F.repeat(F.expand_dims(x, 1), repeats, axis=1)
  nnabla: F.tile(F.reshape(x, (x.shape[0], 1, -1), inplace=False), [1, repeats, 1])
