op: celu
summary: x where it is positive, and alpha (exp(x / alpha) - 1) elsewhere, so that the slope is continuous.
names: {onnx: Celu}
params:
  alpha: [1.0, 0.3]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: |
  negative = np.where(x > 0, 0.0, x)
  return np.where(x > 0, x, alpha * np.expm1(negative / alpha))
# Beside negative elements, the rounding that exp(x) - 1 is allowed would hide a subnormal.
cases: ["celu/shape=[7],x=3e-5/float16/subnormal"]
