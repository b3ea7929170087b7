op: linear_attention
summary: Attention through a running state, which may decay and may be corrected by the delta rule.
names: {onnx: LinearAttention}
description: |
  q, k and v are (batch, steps, heads, features). Each head has a state S of (key features, value features), which starts at `state`.
  At each step: if `gated`, S is multiplied by exp(decay); u is v, or under `delta` beta * (v - Sᵀk); S gains the outer product of k and u;
  and the output is scale * Sᵀq. The results are the outputs and the last state.
params:
  gated: [true, false]
  delta: [true, false]
  scale: [0.5, 1.0]
  batch: [2]
  steps: [4]
  heads: [2]
  features: [3]
  values: [5]
inputs:
  q: {shape: [batch, steps, heads, features]}
  # Models give keys a length of 1, without which the delta rule grows without bound.
  k: {shape: [batch, steps, heads, features], range: [-2, 2], value: k / (2 * features**0.5)}
  v: {shape: [batch, steps, heads, values]}
  state: {shape: [batch, heads, features, values]}
  decay: {shape: [batch, steps, heads], range: [-4, 0], when: gated}
  beta: {shape: [batch, steps, heads], range: [0, 1], when: delta}
reference: |
  outputs = []
  for t in range(q.shape[1]):
      state = state * np.exp(decay[:, t, :, None, None]) if gated else state
      u = beta[:, t, :, None] * (v[:, t] - np.einsum("bhkv,bhk->bhv", state, k[:, t])) if delta else v[:, t]
      state = state + k[:, t, :, :, None] * u[:, :, None]
      outputs.append(scale * np.einsum("bhkv,bhk->bhv", state, q[:, t]))
  return np.stack(outputs, 1), state
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {batch: 1, steps: 130, heads: 2, features: 128, values: 128}
