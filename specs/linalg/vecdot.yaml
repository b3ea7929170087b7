op: vecdot
summary: The sum along an axis of b times the conjugate of a.
names: {array_api: [vecdot, linalg.vecdot]}
params:
  axis: [-1, 0]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  a: {shape: shape}
  b: {shape: shape}
reference: np.sum(np.conj(a) * b, axis)
