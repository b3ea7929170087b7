op: glu
summary: The first half of x along an axis, times the sigmoid of the second half.
params:
  axis: [-1, 0]
  shape: [[2, 134], [6], [2, 3, 5, 4]]
where:
  - shape[axis] % 2 == 0
inputs:
  x: {shape: shape}
reference: |
  value, gate = np.split(x, 2, axis % x.ndim)
  return value * ref.sigmoid(gate)
invalid:
  odd_length:
    inputs: {x: "x[..., 1:]"}
