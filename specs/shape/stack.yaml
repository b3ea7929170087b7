op: stack
summary: Three tensors side by side along a new axis.
names: {array_api: stack}
params:
  axis: [0, 1, -1]
  shape: [[3, 7], [2, 3, 4]]
dtypes: [floats, complex, integers, bool]
inputs:
  a: {shape: shape}
  b: {shape: shape}
  c: {shape: shape}
reference: np.stack([a, b, c], axis)
