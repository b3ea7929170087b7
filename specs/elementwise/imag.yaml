op: imag
summary: The imaginary part.
names: {array_api: imag}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [complex]
inputs:
  x: {shape: shape}
reference: np.imag(x)
