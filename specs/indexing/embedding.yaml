op: embedding
summary: The rows of a table at some indices, which may repeat.
names: {aten: [embedding, embedding_dense_backward]}
params:
  shape: [[3, 5], [11], [2, 3, 2]]
  rows: [7, 1, 40]
  width: [6, 1, 33]
dtypes: [floats, complex, float8, integers]
inputs:
  indices: {shape: shape, dtype: int64, range: [0, rows - 1]}
  w: {shape: [rows, width]}
reference: w[indices]
cases:
  # Thousands of terms for one row of the gradient.
  - embedding/shape=[4099,5]/float16/positive
invalid:
  index_too_large:
    inputs: {indices: "np.where(indices == indices.max(), rows, indices)"}
  index_negative:
    inputs: {indices: "np.where(indices == indices.max(), -1, indices)"}
