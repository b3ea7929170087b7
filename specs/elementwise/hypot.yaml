op: hypot
summary: sqrt(a² + b²), without overflow in the squares.
names: {array_api: hypot}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: np.hypot(a, b)
