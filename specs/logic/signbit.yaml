op: signbit
summary: Whether the sign bit of x is set, as it is in -0.
names: {array_api: signbit}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, range: [-.inf, .inf]}
reference: np.signbit(x)
