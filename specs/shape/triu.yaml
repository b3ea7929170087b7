op: triu
summary: Each matrix with zeros below a diagonal.
names: {array_api: triu, onnx: Trilu}
params:
  diagonal: [0, 1, -1]
  shape: [[4, 7], [2, 3, 5, 3]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: np.where(np.arange(x.shape[-1]) - np.arange(x.shape[-2])[:, None] >= diagonal, x, np.zeros((), x.dtype))
