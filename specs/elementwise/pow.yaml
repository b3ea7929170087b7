op: pow
summary: x to the power of the tensor p, or of a constant exponent.
names: {aten: pow, array_api: pow, onnx: Pow}
params:
  exponent: [null, 1.0, 3.0, -1.5]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
let:
  whole: exponent is not None and exponent % 1 == 0
dtypes: [floats, complex]
inputs:
  # A negative number has no real fractional power.
  x: {shape: shape, range: [-np.inf if whole else 0, .inf], domain: true}
  p: {shape: shape, when: exponent is None}
reference: np.power(x, p if exponent is None else exponent)
cases:
  # A negative base has the whole powers.
  - pow/p=[2,3,-1,0,0.5],shape=[5],x=[-2,-3,-0.5,-1.5,-4]/float32/outside
