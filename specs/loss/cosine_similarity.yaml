op: cosine_similarity
summary: The cosine of the angle between a and b along an axis. It is undefined for a zero vector.
params:
  axis: [-1, 0, 1]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  a: {shape: shape}
  b: {shape: shape}
reference: |
  unit = lambda t: t / np.sqrt(np.sum(t * t, axis, keepdims=True))
  return np.sum(unit(a) * unit(b), axis)
