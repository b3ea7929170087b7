op: silu
summary: x sigmoid(x), also called swish.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: x * ref.sigmoid(x)
