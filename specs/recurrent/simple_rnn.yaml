op: simple_rnn
summary: One Elman layer over x (time, batch, feature). Gives every output, and the last h.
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
bindings:
  torch: |
    layer = torch.nn.RNN(w_x.shape[1], len(w_h), nonlinearity=activation, bias=b is not None, device="meta")
    weights = dict(zip(layer.state_dict(), (w_x, w_h, b, w_h.new_zeros(len(w_h)))))
    y, h = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, None if h0 is None else h0[None]))
    return y, h[0]
  keras:
    # Forward mode takes seconds a call through this loop, and nesting it risks the time-out.
    forward_over_forward: false
    forward: |
      layer = keras.layers.SimpleRNN(
          w_h.shape[0], activation, b is not None, kernel_initializer="zeros", recurrent_initializer="zeros",
          return_sequences=True, return_state=True, go_backwards=go_backwards)
      weights = [keras.ops.transpose(w_x), keras.ops.transpose(w_h), b]
      y, h = call_layer(layer, weights, keras.ops.swapaxes(x, 0, 1), initial_state=h0)
      return keras.ops.swapaxes(y, 0, 1), h
  chainer: |
    zeros = np.zeros((x.shape[1], len(w_h)), x.dtype)
    state, bs = F.expand_dims(zeros if h0 is None else h0, 0), [zeros[0] if b is None else b, zeros[0]]
    h, ys = F.n_step_rnn(1, 0.0, state, [[w_x, w_h]], [bs], F.separate(x)[:: -1 if go_backwards else 1], activation)
    return F.stack(ys), h[0]
  nnabla: |
    shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
    n = w_h.shape[0]
    state = F.constant(0, (1, 1, x.shape[1], n)) if h0 is None else shaped(h0, 1, 1, *h0.shape)
    w = shaped(F.concatenate(w_x, w_h, axis=1), 1, n, -1)
    y, h = F.rnn(x[::-1] if go_backwards else x, state, w, bias=None if b is None else shaped(b, 1, 1, n), nonlinearity=activation)
    return y, shaped(h, -1, n)
