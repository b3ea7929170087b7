op: right_shift
summary: a over 2ᵇ, rounded down.
names: {array_api: bitwise_right_shift, onnx: BitShift}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b, range: [0, "np.iinfo(dtype).bits - 1"]}
reference: a >> b
