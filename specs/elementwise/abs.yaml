op: abs
summary: The absolute value.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: np.abs(x)
