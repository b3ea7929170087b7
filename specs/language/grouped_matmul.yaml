op: grouped_matmul
summary: Rows that are sorted by expert, each times its expert's matrix.
description: |
  x is (tokens, k) and w is (experts, k, n). The first sizes[0] rows go to expert 0, the next sizes[1] to expert 1, and so on.
  An expert may get no rows. `ends` is the running sum of `sizes`.
params:
  sizes: [[3, 0, 5, 1], [4, 4]]
  k: [16]
  n: [8]
inputs:
  x: {shape: [sum(sizes), k]}
  w: {shape: [len(sizes), k, n]}
  ends: {dtype: int32, value: np.cumsum(sizes)}
reference: "np.concatenate([x[end - size : end] @ w[expert] for expert, (size, end) in enumerate(zip(sizes, ends))])"
grids:
  - dtypes: [bfloat16]
    regime: initialised
    rows:
      - {sizes: [130, 0, 257, 1], k: 1024, n: 1408}
