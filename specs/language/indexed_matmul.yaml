op: indexed_matmul
summary: Each row times the matrices of the experts chosen for it.
names: {onnx: GroupedMatMul}
description: |
  x is (tokens, k), w is (experts, k, n), and `chosen` is (tokens, choices), as expert_routing gives it. The result is (tokens, choices, n).
params:
  bias: [false, true]
  tokens: [5]
  choices: [2]
  experts: [3]
  k: [7]
  n: [4]
inputs:
  x: {shape: [tokens, k]}
  w: {shape: [experts, k, n]}
  chosen: {shape: [tokens, choices], dtype: int64, range: [0, experts - 1]}
  b: {shape: [experts, n], when: bias}
reference: |
  products = np.swapaxes(x @ w, 0, 1)[np.arange(len(x))[:, None], chosen]
  return products if b is None else products + b[chosen]
grids:
  - dtypes: [bfloat16]
    regime: initialised
    rows:
      - {tokens: 128, experts: 8, k: 1024, n: 1408}
