op: gru
summary: One GRU layer over x (time, batch, feature), with the gates in the order r, z, n. Gives every output, and the last h.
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
bindings:
  torch:
    forward: |
      layer = torch.nn.GRU(w_x.shape[1], w_h.shape[1], bias=b_x is not None, device="meta")
      weights = dict(zip(layer.state_dict(), (w_x, w_h, b_x, b_h)))
      y, h = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, None if h0 is None else h0[None]))
      return y, h[0]
    unsupported: &reset_after_only
      - {when: not reset_after, reason: the reset gate always comes after the product}
  keras:
    # Forward mode takes seconds a call through this loop, and nesting it risks the time-out.
    forward_over_forward: false
    forward: |
      # Keras orders its gates z, r, n, and has one bias unless reset_after.
      reorder = lambda t: keras.ops.transpose(keras.ops.concatenate([keras.ops.split(t, 3)[k] for k in (1, 0, 2)]))
      b = None if b_x is None else keras.ops.stack([reorder(b_x), reorder(b_h)]) if reset_after else reorder(b_x + b_h)
      layer = keras.layers.GRU(
          w_h.shape[1], use_bias=b is not None, kernel_initializer="zeros", recurrent_initializer="zeros",
          return_sequences=True, return_state=True, go_backwards=go_backwards, reset_after=reset_after)
      y, h = call_layer(layer, [reorder(w_x), reorder(w_h), b], keras.ops.swapaxes(x, 0, 1), initial_state=h0)
      return keras.ops.swapaxes(y, 0, 1), h
  chainer:
    forward: |
      zeros = np.zeros((x.shape[1], w_h.shape[1]), x.dtype)
      ws = [*F.split_axis(w_x, 3, 0), *F.split_axis(w_h, 3, 0)]
      bs = [zeros[0]] * 6 if b_x is None else [*F.split_axis(b_x, 3, 0), *F.split_axis(b_h, 3, 0)]
      state = F.expand_dims(zeros if h0 is None else h0, 0)
      h, ys = F.n_step_gru(1, 0.0, state, [ws], [bs], F.separate(x)[:: -1 if go_backwards else 1])
      return F.stack(ys), h[0]
    unsupported: *reset_after_only
  nnabla:
    forward: |
      shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
      n = w_h.shape[1]
      state = F.constant(0, (1, 1, x.shape[1], n)) if h0 is None else shaped(h0, 1, 1, *h0.shape)
      # One bias each for r and z, and two for n.
      b = None if b_x is None else shaped(F.concatenate((b_x + b_h)[: 2 * n], b_x[2 * n :], b_h[2 * n :], axis=0), 1, 1, 4, n)
      y, h = F.gru(x[::-1] if go_backwards else x, state, shaped(F.concatenate(w_x, w_h, axis=1), 1, 3, n, -1), bias=b)
      return y, shaped(h, -1, n)
    unsupported: *reset_after_only
