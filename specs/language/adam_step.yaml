op: adam_step
summary: "One step of Adam or AdamW: the new parameter, and its new first and second moments."
description: |
  m and v become beta1 m + (1 - beta1) g and beta2 v + (1 - beta2) g². The parameter moves by
  -lr (m / (1 - beta1^step)) / (sqrt(v / (1 - beta2^step)) + eps), where `step` counts from 1. If `decoupled`, as in AdamW, it is first
  multiplied by 1 - lr weight_decay; otherwise weight_decay times it is added to g. It has no derivative.
  A kernel that updates in place names p, m and v under `mutates`, and returns them.
params:
  lr: [0.125]
  beta1: [0.9, 0.5]
  beta2: [0.999, 0.95]
  eps: [1e-8, 0.01]
  weight_decay: [0.0, 0.25]
  decoupled: [true, false]
  step: [3, 1, 1000]
  shape: [[3, 67], [2, 3, 4, 5]]
where: step > 0 and eps > 0
dtypes: [float64, float32, bfloat16]
inputs:
  p: {shape: shape, range: [-.inf, .inf], constant: true}
  # v holds its square.
  g: {shape: shape, range: [-1.0e+18, 1.0e+18], constant: true}
  m: {shape: shape, range: [-.inf, .inf], constant: true}
  v: {shape: shape, range: [0, .inf], constant: true}
reference: |
  p, g = (p * (1 - lr * weight_decay), g) if decoupled else (p, g + weight_decay * p)
  m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
  return p - lr * (m / (1 - beta1**step)) / (np.sqrt(v / (1 - beta2**step)) + eps), m, v
grids:
  - dtypes: [float32]
    rows:
      - {shape: [1024, 4096], weight_decay: 0.1, lr: 0.0003}
