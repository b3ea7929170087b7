op: cast_to_float8
summary: x in a float8 dtype. Past its range it saturates, or else becomes NaN in e4m3fn and inf in e5m2.
names: {aten: _to_copy, onnx: [Cast, CastLike]}
params:
  to: [float8_e4m3fn, float8_e5m2]
  saturate: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [float32, float16, bfloat16]
inputs:
  x: {shape: shape, range: [-.inf, .inf]}
reference: x
outputs:
  - dtype: to
    overflow: '"saturate" if saturate else "nan" if to == "float8_e4m3fn" else "inf"'
