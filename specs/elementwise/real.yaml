op: real
summary: The real part.
names: {array_api: real}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [complex]
inputs:
  x: {shape: shape}
reference: np.real(x)
