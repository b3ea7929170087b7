op: pdist
summary: The distance in the 2-norm or the 1-norm between each two rows, in the order (0, 1), (0, 2), ... (1, 2), ...
names: {aten: _pdist_forward}
params:
  p: [2, 1]
  m: [5]
  width: [7]
fixed: [p]
dtypes: [float64, float32]
inputs:
  x: {shape: [m, width]}
reference: |
  first, second = np.triu_indices(len(x), 1)
  differences = np.abs(x[first] - x[second])
  return np.sum(differences, -1) if p == 1 else np.sqrt(np.sum(differences * differences, -1))
