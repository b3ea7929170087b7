op: lstm
summary: One LSTM layer over x (time, batch, feature), with the gates stacked in the order i, f, g, o.
names: {onnx: LSTM}
params:
  # Every step's output, in the order of processing, or only the last.
  return_sequences: [true, false]
  # The last h and c follow the output.
  return_state: [true, false]
  go_backwards: [false, true]
  initial_state: [true, false]
  bias: [true, false]
  # Of the candidate g, and of the cell on its way out.
  activation: [tanh, relu]
blocks:
  gates:
    - {gate_activation: sigmoid, slope: null}
    - {gate_activation: hard_sigmoid, slope: 0.2}
    - {gate_activation: hard_sigmoid, slope: 0.16666666666666666}
  sizes:
    - {steps: 3, batch: 2, features: 5, units: 4}
inputs:
  x: {shape: [steps, batch, features]}
  w_x: {shape: [4 * units, features]}
  w_h: {shape: [4 * units, units]}
  b: {shape: [4 * units], when: bias}
  h0: {shape: [batch, units], when: initial_state}
  c0: {shape: [batch, units], when: initial_state}
reference: |
  gate = ref.sigmoid if gate_activation == "sigmoid" else lambda z: np.clip(slope * z + 0.5, 0, 1)
  squash = np.tanh if activation == "tanh" else lambda z: np.maximum(z, 0)
  zeros = np.zeros((x.shape[1], w_h.shape[1]))
  h, c, ys = zeros if h0 is None else h0, zeros if c0 is None else c0, []
  from_x, recurrent = x @ w_x.T if b is None else x @ w_x.T + b, w_h.T
  for t in range(len(x))[:: -1 if go_backwards else 1]:
      i, f, g, o = np.split(from_x[t] + h @ recurrent, 4, axis=1)
      c = gate(f) * c + gate(i) * squash(g)
      h = gate(o) * squash(c)
      ys.append(h)
  y = np.stack(ys) if return_sequences else h
  return (y, h, c) if return_state else y
identities:
  two_chunks_with_carried_state:
    params: {return_sequences: true, return_state: true, go_backwards: false}
    where: steps > 1
    left: |
      first, h, c = ops.lstm(x[:1], w_x, w_h, b, h0, c0)
      rest, h, c = ops.lstm(x[1:], w_x, w_h, b, h, c, initial_state=True)
      return np.concatenate([first, rest]), h, c
    right: ops.lstm(x, w_x, w_h, b, h0, c0)
invalid:
  features_differ:
    inputs: {x: "x[:, :, 1:]"}
  state_has_other_units:
    inputs: {c0: "c0[:, 1:]"}
bench:
  # With weights at unit scale this recurrence is chaotic, and nothing could be judged.
  - lstm/steps=100,batch=32,features=256,units=256/float32/small
