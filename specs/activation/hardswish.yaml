op: hardswish
summary: x clip(x + 3, 0, 6) / 6, a piecewise quadratic silu.
names: {onnx: HardSwish}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x * (np.clip(x + 3, 0, 6) / 6)
