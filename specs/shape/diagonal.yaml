op: diagonal
summary: One diagonal of each matrix in the last two axes.
names: {aten: diagonal, array_api: linalg.diagonal}
params:
  offset: [0, 1, -2]
  shape: [[4, 7], [2, 3, 5, 3]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.diagonal(x, offset, -2, -1)
