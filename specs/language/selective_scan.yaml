op: selective_scan
summary: "Mamba's recurrence: a state for each channel, with a step size, an input and an output map that change at every step."
description: |
  u, delta and z are (batch, channels, steps). a is (channels, states), b and c are (batch, states, steps), and d is (channels,).
  With Δ = softplus(delta), the state starts at 0 and becomes h = exp(Δ a) h + Δ b u at each step. The output is c·h + d u,
  times silu(z) if `gated`. The results are the outputs and the last state.
params:
  gated: [true, false]
  batch: [2]
  channels: [3]
  states: [4]
  steps: [5]
inputs:
  u: {shape: [batch, channels, steps]}
  delta: {shape: [batch, channels, steps], range: [-8, 4]}
  a: {shape: [channels, states], range: [-16, -0.01]}
  b: {shape: [batch, states, steps]}
  c: {shape: [batch, states, steps]}
  d: {shape: [channels]}
  z: {shape: [batch, channels, steps], when: gated}
reference: |
  size, state, outputs = np.logaddexp(delta, 0.0), 0.0, []
  for t in range(u.shape[2]):
      state = np.exp(size[..., t, None] * a) * state + (size[..., t] * u[..., t])[..., None] * b[:, None, :, t]
      outputs.append(np.sum(state * c[:, None, :, t], -1))
  y = np.stack(outputs, -1) + d[:, None] * u
  return y if z is None else y * z * ref.sigmoid(z), state
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {batch: 1, channels: 256, states: 16, steps: 260}
