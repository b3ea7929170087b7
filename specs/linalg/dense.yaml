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
