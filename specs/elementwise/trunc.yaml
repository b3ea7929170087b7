op: trunc
summary: x without its fraction.
names: {aten: trunc, array_api: trunc}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.trunc(x)
