op: atan2
summary: The angle of the point (b, a), from -pi to pi.
names: {aten: atan2, array_api: atan2}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.arctan2(a, b)
