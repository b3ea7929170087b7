op: embedding_bag
summary: The sum, mean or maximum of each bag's rows of a table. `offsets` has each bag's first place in `indices`.
names: {aten: _embedding_bag}
params:
  mode: [sum, mean, max]
  # Whether each index has a weight.
  weighted: [false, true]
  lengths: [[2, 0, 3, 1], [5]]
  rows: [7]
  width: [6]
where: mode == "sum" or not weighted
inputs:
  w: {shape: [rows, width]}
  indices: {shape: [sum(lengths)], dtype: int64, range: [0, rows - 1]}
  offsets: {dtype: int64, value: np.cumsum(lengths) - lengths}
  weights: {shape: [sum(lengths)], when: weighted}
reference: |
  picked = w[indices] if weights is None else w[indices] * weights[:, None]
  bags = (picked[start : start + length] for start, length in zip(offsets, lengths))
  # An empty bag gives zeros.
  return np.stack([getattr(np, mode)(bag, 0) if len(bag) else np.zeros(w.shape[1]) for bag in bags])
# Only these params give it a second derivative, which forward over forward checks at ties.
cases: ["embedding_bag/weighted=true/float32/ties"]
