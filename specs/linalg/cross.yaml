op: cross
summary: The cross product of the vectors along the last axis.
names: {array_api: linalg.cross}
params:
  batch: [[7], [2, 3]]
dtypes: [floats, complex]
inputs:
  a: {shape: "[*batch, 3]"}
  b: {shape: "[*batch, 3]"}
reference: np.roll(a, -1, -1) * np.roll(b, 1, -1) - np.roll(a, 1, -1) * np.roll(b, -1, -1)
