op: atan
summary: The inverse tangent.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.arctan(x)
