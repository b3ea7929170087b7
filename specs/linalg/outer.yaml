op: outer
summary: Each element of a times each of b.
names: {array_api: linalg.outer}
params:
  m: [5]
  n: [19]
dtypes: [floats, complex, integers]
inputs:
  a: {shape: [m]}
  b: {shape: [n]}
reference: a[:, None] * b
outputs: [{overflow: wrap}]
