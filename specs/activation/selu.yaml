op: selu
summary: An elu with the constants that keep a unit normal's mean and variance.
names: {onnx: Selu}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  alpha, scale = 1.6732632423543772, 1.0507009873554805
  negative = np.where(x > 0, 0.0, x)
  return scale * np.where(x > 0, x, alpha * np.expm1(negative))
