op: maximum
summary: The larger of a and b, and NaN if either is NaN.
names: {aten: maximum, array_api: maximum, onnx: Max}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.maximum(a, b)
