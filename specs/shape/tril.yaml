op: tril
summary: The lower triangle of the last two axes, where column - row is at most `diagonal`, and zero above it.
names: {array_api: tril, onnx: Trilu}
params:
  diagonal: [0, 1, -1]
  shape: [[4, 7], [2, 3, 5, 3]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.where(np.arange(x.shape[-1]) - np.arange(x.shape[-2])[:, None] <= diagonal, x, np.zeros((), x.dtype))
