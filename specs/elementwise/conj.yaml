op: conj
summary: The complex conjugate.
names: {array_api: conj}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [complex]
inputs:
  x: {shape: shape}
reference: np.conj(x)
