op: positive
summary: +x, which is x.
names: {array_api: positive}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: +x
