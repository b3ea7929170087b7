op: unique
summary: The distinct values in ascending order, the place of each element among them, and how often each occurs.
names: {array_api: [unique_all, unique_counts, unique_inverse, unique_values], onnx: Unique}
params:
  shape: [[19], [3, 7]]
dtypes: [integers]
inputs:
  x: {shape: shape}
reference: |
  values, places, counts = np.unique(x, return_inverse=True, return_counts=True)
  return values, places.reshape(x.shape), counts
