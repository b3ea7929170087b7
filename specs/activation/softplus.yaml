op: softplus
summary: A smooth relu, log(1 + exp(beta x)) / beta.
names: {onnx: Softplus}
params:
  beta: [1.0, 2.5]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.logaddexp(0.0, beta * x) / beta
