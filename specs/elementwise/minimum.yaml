op: minimum
summary: The smaller of a and b, and NaN if either is NaN.
names: {aten: minimum, array_api: minimum, onnx: Min}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.minimum(a, b)
