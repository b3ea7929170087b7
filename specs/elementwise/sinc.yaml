op: sinc
summary: sin(πx) / (πx), which is 1 at 0.
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.sinc(x)
