op: dense
summary: activation(x w + b), over any leading axes such as time and batch.
params:
  activation: [linear, tanh, sigmoid, relu]
  bias: [true, false]
blocks:
  sizes:
    - {leading: [3, 2], features: 5, units: 4}
    - {leading: [4], features: 19, units: 7}
inputs:
  x: {shape: "[*leading, features]"}
  w: {shape: [features, units]}
  b: {shape: [units], when: bias}
reference: |
  y = x @ w if b is None else x @ w + b
  functions = {"tanh": np.tanh, "sigmoid": ref.sigmoid, "relu": lambda t: np.maximum(t, 0.0)}
  return y if activation == "linear" else functions[activation](y)
invalid:
  features_differ:
    inputs: {x: "x[..., 1:]"}
bindings:
  torch:
    forward: |
      y = F.linear(x, w.T, b)
      return y if activation == "linear" else getattr(torch, activation)(y)
    composed: activation != "linear"
  tensorflow:
    forward: |
      y = tf.matmul(x, w) if b is None else tf.nn.bias_add(tf.matmul(x, w), b)
      return y if activation == "linear" else getattr(tf.nn, activation)(y)
    composed: true
  keras: call_layer(keras.layers.Dense(w.shape[1], activation, b is not None), [w, b], x)
  jax:
    forward: |
      y = x @ w if b is None else x @ w + b
      return y if activation == "linear" else getattr(jax.nn, activation)(y)
    composed: true
  chainer:
    forward: |
      y = F.linear(x, w.T, b, n_batch_axes=x.ndim - 1)
      return y if activation == "linear" else getattr(F, activation)(y)
    composed: activation != "linear"
  nnabla:
    forward: |
      y = F.affine(x, w, b, base_axis=x.ndim - 1)
      return y if activation == "linear" else getattr(F, activation)(y)
    composed: activation != "linear"
