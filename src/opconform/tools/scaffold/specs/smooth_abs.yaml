op: smooth_abs
summary: An absolute value with its corner rounded off.
params:
  width: [1.0, 0.1]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.sqrt(x**2 + width**2)
