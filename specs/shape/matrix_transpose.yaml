op: matrix_transpose
summary: x with its last two axes swapped.
names: {array_api: [matrix_transpose, linalg.matrix_transpose]}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.swapaxes(x, -1, -2)
