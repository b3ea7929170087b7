op: cast
summary: x in another dtype. A fraction is cut off for an integer dtype, and a value that this does not hold is not defined.
names: {aten: _to_copy, array_api: astype, onnx: [Cast, CastLike]}
params:
  to: [float32, float64, float16, bfloat16, int32, int8, uint8, int64, bool]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, signed, uint8, bool]
inputs:
  x: {shape: shape}
reference: x
outputs: [{dtype: to}]
