op: fliplr
summary: x, reversed along its second axis.
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: x[:, ::-1]
invalid:
  one_axis:
    inputs: {x: "x[0]"}
