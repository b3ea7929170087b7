op: rsqrt
summary: The reciprocal of the square root.
names: {aten: rsqrt}
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [0, .inf], domain: true}
reference: 1 / np.sqrt(x)
