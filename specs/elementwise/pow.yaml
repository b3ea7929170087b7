op: pow
summary: x to the power of the tensor p, or of a constant exponent.
params:
  exponent: [null, 1.0, 3.0, -1.5]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
let:
  whole: exponent is not None and exponent % 1 == 0
inputs:
  # A negative number has no real fractional power.
  x: {shape: shape, range: [-np.inf if whole else 0, .inf]}
  p: {shape: shape, when: exponent is None}
reference: np.power(x, p if exponent is None else exponent)
