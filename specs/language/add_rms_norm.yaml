op: add_rms_norm
summary: rms_norm of x + residual over the last axis, and that sum.
description: |
  The first result is the normalised sum, and the second is the sum itself, which the next layer takes as its residual.
params:
  eps: [1e-6, 0.1]
  shape: [[3, 67], [2, 3, 5]]
where: len(shape) > 0
inputs:
  x: {shape: shape}
  residual: {shape: shape}
  w: {shape: "shape[-1:]", mixed: true}
reference: |
  total = x + residual
  return total / np.sqrt(np.mean(total * total, -1, keepdims=True) + eps) * w, total
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {shape: [512, 4096]}
      - {shape: [2, 128, 5120]}
