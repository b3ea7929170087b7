op: floor_divide
summary: The largest whole number that is at most the exact a / b.
names: {array_api: floor_divide}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b, value: "np.where(b == 0, 1, b)"}
reference: np.floor_divide(a, b)
