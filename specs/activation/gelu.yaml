op: gelu
summary: x times the normal distribution function of x, exact or approximated with tanh.
names: {aten: gelu, onnx: Gelu}
params:
  approximate: [false, true]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  if approximate:
      return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))
  return x / 2 * (1 + ref.erf(x / np.sqrt(2)))
