op: not_equal
summary: Whether a differs from b.
names: {aten: ne, array_api: not_equal}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, complex, integers, bool]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: a != b
