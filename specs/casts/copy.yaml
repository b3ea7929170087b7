op: copy
summary: The same values, in memory of their own.
names: {aten: [alias, clone, copy], array_api: asarray, onnx: Identity}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, float8, integers, bool]
inputs:
  x: {shape: shape}
reference: x
