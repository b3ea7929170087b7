op: log2
summary: The logarithm to base 2.
names: {aten: log2, array_api: log2}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [0, .inf], domain: true}
reference: np.log2(x)
