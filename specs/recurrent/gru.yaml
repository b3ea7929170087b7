op: gru
summary: One GRU layer over x (time, batch, feature), with the gates in the order r, z, n. Gives every output, and the last h.
names: {onnx: GRU}
params:
  # The reset gate scales the recurrent product and its bias; otherwise h, before the product.
  reset_after: [true, false]
  # The outputs stay in the order of processing.
  go_backwards: [false, true]
  initial_state: [true, false]
  bias: [true, false]
blocks:
  sizes:
    - {steps: 3, batch: 2, features: 5, units: 4}
inputs:
  x: {shape: [steps, batch, features]}
  w_x: {shape: [3 * units, features]}
  w_h: {shape: [3 * units, units]}
  b_x: {shape: [3 * units], when: bias}
  b_h: {shape: [3 * units], when: bias}
  h0: {shape: [batch, units], when: initial_state}
reference: |
  affine = lambda v, w, b: np.split(v @ w.T if b is None else v @ w.T + b, 3, axis=-1)
  h, ys = np.zeros((x.shape[1], w_h.shape[1])) if h0 is None else h0, []
  x_r, x_z, x_n = affine(x, w_x, b_x)
  for t in range(len(x))[:: -1 if go_backwards else 1]:
      h_r, h_z, h_n = affine(h, w_h, b_h)
      r, z = ref.sigmoid(x_r[t] + h_r), ref.sigmoid(x_z[t] + h_z)
      n = np.tanh(x_n[t] + (r * h_n if reset_after else affine(r * h, w_h, b_h)[2]))
      h = (1 - z) * n + z * h
      ys.append(h)
  return np.stack(ys), h
invalid:
  features_differ:
    inputs: {x: "x[:, :, 1:]"}
  state_has_other_units:
    inputs: {h0: "h0[:, 1:]"}
