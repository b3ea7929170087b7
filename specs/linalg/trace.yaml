op: trace
summary: The sum of a diagonal of each matrix.
names: {array_api: linalg.trace}
params:
  offset: [0, 1, -2]
  shape: [[4, 7], [2, 3, 5, 3]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.trace(x, offset, -2, -1)
