op: log10
summary: The logarithm to base 10.
names: {aten: log10, array_api: log10}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape, range: [0, .inf], domain: true}
reference: np.log10(x)
