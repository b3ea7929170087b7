op: square
summary: x times x.
names: {array_api: square}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: x * x
outputs: [{overflow: wrap}]
