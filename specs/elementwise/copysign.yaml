op: copysign
summary: The size of a with the sign of b.
names: {array_api: copysign}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.abs(a) * np.where(np.signbit(b), -1.0, 1.0)
