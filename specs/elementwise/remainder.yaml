op: remainder
summary: a less the multiple of b that floor_divide gives. It has the sign of b.
names: {aten: remainder, array_api: remainder, onnx: Mod}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b, value: "np.where(b == 0, 1, b)"}
reference: np.mod(a, b)
