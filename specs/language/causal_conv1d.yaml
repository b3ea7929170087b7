op: causal_conv1d
summary: A convolution of each channel with its own short filter, in which no output sees a later step.
names: {onnx: CausalConvWithState}
description: |
  x is (batch, channels, steps) and w is (channels, width). y[t] = b + Σⱼ w[j] x[t - (width - 1) + j], then silu if `activation` says so.
  The width - 1 steps before the first are `state`, or zeros. The second result is the last width - 1 steps, the next call's state.
params:
  activation: [none, silu]
  bias: [true, false]
  initial_state: [false, true]
  batch: [2]
  channels: [3]
  steps: [9, 1]
  width: [4, 2]
where: width > 1
inputs:
  x: {shape: [batch, channels, steps]}
  w: {shape: [channels, width]}
  b: {shape: [channels], when: bias}
  state: {shape: [batch, channels, width - 1], when: initial_state}
reference: |
  seen = np.concatenate([np.zeros((*x.shape[:2], w.shape[1] - 1)) if state is None else state, x], -1)
  y = np.sum(ref.windows(seen, w.shape[1:]) * w[:, None], -1) + (0.0 if b is None else b[:, None])
  return y * ref.sigmoid(y) if activation == "silu" else y, seen[..., x.shape[2] :]
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {batch: 1, channels: 2048, steps: 512, activation: silu}
