op: peephole_lstm
summary: An LSTM layer over x (time, batch, feature) whose gates also see the cell. Gives every output, and the last h and c.
names: {onnx: LSTM}
params:
  initial_state: [true, false]
  bias: [true, false]
blocks:
  sizes:
    - {steps: 3, batch: 2, features: 5, units: 4}
inputs:
  x: {shape: [steps, batch, features]}
  # The gates are stacked in the order i, f, g, o.
  w_x: {shape: [4 * units, features]}
  w_h: {shape: [4 * units, units]}
  # Diagonal weights: i and f see the old cell, and o the new one.
  peepholes: {shape: [3, units]}
  b: {shape: [4 * units], when: bias}
  h0: {shape: [batch, units], when: initial_state}
  c0: {shape: [batch, units], when: initial_state}
reference: |
  zeros = np.zeros((x.shape[1], w_h.shape[1]))
  h, c, ys = zeros if h0 is None else h0, zeros if c0 is None else c0, []
  from_x, recurrent = x @ w_x.T if b is None else x @ w_x.T + b, w_h.T
  p_i, p_f, p_o = peepholes
  for t in range(len(x)):
      i, f, g, o = np.split(from_x[t] + h @ recurrent, 4, axis=1)
      c = ref.sigmoid(f + p_f * c) * c + ref.sigmoid(i + p_i * c) * np.tanh(g)
      h = ref.sigmoid(o + p_o * c) * np.tanh(c)
      ys.append(h)
  return np.stack(ys), h, c
identities:
  two_chunks_with_carried_state:
    where: steps > 1
    left: |
      first, h, c = ops.peephole_lstm(x[:1], w_x, w_h, peepholes, b, h0, c0)
      rest, h, c = ops.peephole_lstm(x[1:], w_x, w_h, peepholes, b, h, c, initial_state=True)
      return np.concatenate([first, rest]), h, c
    right: ops.peephole_lstm(x, w_x, w_h, peepholes, b, h0, c0)
invalid:
  features_differ:
    inputs: {x: "x[:, :, 1:]"}
  peepholes_have_other_units:
    inputs: {peepholes: "peepholes[:, 1:]"}
