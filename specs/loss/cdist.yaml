op: cdist
summary: The distance in the 2-norm or the 1-norm from each row of a to each row of b.
names: {aten: _cdist_forward}
params:
  p: [2, 1]
  m: [5]
  n: [4]
  width: [7]
fixed: [p]
dtypes: [float64, float32]
inputs:
  a: {shape: [m, width]}
  b: {shape: [n, width]}
reference: |
  differences = np.abs(a[:, None] - b)
  return np.sum(differences, -1) if p == 1 else np.sqrt(np.sum(differences * differences, -1))
