op: unique_first
summary: The distinct values in ascending order, and the flat index at which each first occurs.
names: {array_api: unique_all, onnx: Unique}
params:
  shape: [[19], [3, 7]]
dtypes: [integers]
inputs:
  x: {shape: shape}
reference: np.unique(x, return_index=True)
