op: simple_rnn
summary: One Elman layer over x (time, batch, feature). Gives every output, and the last h.
names: {onnx: RNN}
params:
  activation: [tanh, relu]
  # The outputs stay in the order of processing.
  go_backwards: [false, true]
  initial_state: [true, false]
  bias: [true, false]
blocks:
  sizes:
    - {steps: 3, batch: 2, features: 5, units: 4}
inputs:
  x: {shape: [steps, batch, features]}
  w_x: {shape: [units, features]}
  w_h: {shape: [units, units]}
  b: {shape: [units], when: bias}
  h0: {shape: [batch, units], when: initial_state}
reference: |
  h, ys = np.zeros((x.shape[1], len(w_h))) if h0 is None else h0, []
  from_x = x @ w_x.T if b is None else x @ w_x.T + b
  for t in range(len(x))[:: -1 if go_backwards else 1]:
      z = from_x[t] + h @ w_h.T
      h = np.tanh(z) if activation == "tanh" else np.maximum(z, 0)
      ys.append(h)
  return np.stack(ys), h
invalid:
  features_differ:
    inputs: {x: "x[:, :, 1:]"}
  state_has_other_units:
    inputs: {h0: "h0[:, 1:]"}
