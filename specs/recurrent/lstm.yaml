op: lstm
summary: One LSTM layer over x (time, batch, feature), with the gates stacked in the order i, f, g, o.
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
bindings:
  torch:
    forward: |
      layer = torch.nn.LSTM(w_x.shape[1], w_h.shape[1], bias=b is not None, device="meta")
      weights = {"weight_ih_l0": w_x, "weight_hh_l0": w_h}
      if b is not None:
          weights.update(bias_ih_l0=b, bias_hh_l0=torch.zeros_like(b))
      state = None if h0 is None else (h0[None], c0[None])
      y, (h, c) = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, state))
      y = y if return_sequences else y[-1]
      return (y, h[0], c[0]) if return_state else y
    unsupported: &fixed_activations
      - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}
  tensorflow:
    forward: |
      # BlockLSTM orders its gates i, g, f, o.
      reorder = lambda t: tf.concat([tf.split(t, 4)[k] for k in (0, 2, 1, 3)], 0)
      zeros = tf.zeros([x.shape[1], w_h.shape[1]], x.dtype)
      _, c, *_, y = tf.raw_ops.BlockLSTM(
          seq_len_max=x.shape[0], x=x[::-1] if go_backwards else x,
          h_prev=zeros if h0 is None else h0, cs_prev=zeros if c0 is None else c0,
          w=tf.transpose(reorder(tf.concat([w_x, w_h], 1))), b=tf.zeros(w_h.shape[0], x.dtype) if b is None else reorder(b),
          wci=zeros[0], wcf=zeros[0], wco=zeros[0], forget_bias=0, cell_clip=-1)
      output = y if return_sequences else y[-1]
      return (output, y[-1], c[-1]) if return_state else output
    unsupported: *fixed_activations
    variants:
      v2:
        forward: |
          zeros = tf.zeros([x.shape[1], w_h.shape[1]], x.dtype)
          _, c, *_, y = tf.raw_ops.BlockLSTMV2(
              seq_len_max=x.shape[0], x=x[::-1] if go_backwards else x,
              h_prev=zeros if h0 is None else h0, cs_prev=zeros if c0 is None else c0,
              w=tf.transpose(tf.concat([w_x, w_h], 1)), b=tf.zeros(w_h.shape[0], x.dtype) if b is None else b,
              wci=zeros[0], wcf=zeros[0], wco=zeros[0])
          output = y if return_sequences else y[-1]
          return (output, y[-1], c[-1]) if return_state else output
        unsupported: *fixed_activations
  keras:
    # Forward mode takes seconds a call through this loop, and nesting it risks the time-out.
    forward_over_forward: false
    forward: |
      # Keras's hard_sigmoid has a slope of 1/6; any other goes in as a function.
      gate = gate_activation if slope in (None, 1 / 6) else lambda z: keras.ops.clip(slope * z + 0.5, 0, 1)
      layer = keras.layers.LSTM(
          w_h.shape[1], activation, gate, b is not None, kernel_initializer="zeros", recurrent_initializer="zeros",
          return_sequences=return_sequences, return_state=return_state, go_backwards=go_backwards)
      weights, state = [keras.ops.transpose(w_x), keras.ops.transpose(w_h), b], None if h0 is None else [h0, c0]
      result = call_layer(layer, weights, keras.ops.swapaxes(x, 0, 1), initial_state=state)
      y, *last = result if return_state else [result]
      return keras.ops.swapaxes(y, 0, 1) if return_sequences else y, *last
  jax:
    composed: true
    forward: |
      gate = jax.nn.sigmoid if gate_activation == "sigmoid" else lambda z: jnp.clip(slope * z + 0.5, 0, 1)
      squash = getattr(jax.nn, activation)
      def step(state, from_x):
          i, f, g, o = jnp.split(from_x + state[0] @ w_h.T, 4, axis=1)
          c = gate(f) * state[1] + gate(i) * squash(g)
          h = gate(o) * squash(c)
          return (h, c), h
      state = (jnp.zeros((x.shape[1], w_h.shape[1]), x.dtype),) * 2 if h0 is None else (h0, c0)
      (h, c), y = jax.lax.scan(step, state, (x[::-1] if go_backwards else x) @ w_x.T + (0 if b is None else b))
      y = y if return_sequences else h
      return (y, h, c) if return_state else y
  chainer:
    forward: |
      zeros = np.zeros((x.shape[1], w_h.shape[1]), x.dtype)
      ws = [*F.split_axis(w_x, 4, 0), *F.split_axis(w_h, 4, 0)]
      bs = [*([zeros[0]] * 4 if b is None else F.split_axis(b, 4, 0)), *[zeros[0]] * 4]
      state = [F.expand_dims(zeros if s is None else s, 0) for s in (h0, c0)]
      h, c, ys = F.n_step_lstm(1, 0.0, *state, [ws], [bs], F.separate(x)[:: -1 if go_backwards else 1])
      y = F.stack(ys) if return_sequences else ys[-1]
      return (y, h[0], c[0]) if return_state else y
    unsupported: *fixed_activations
  nnabla:
    forward: |
      shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
      n = w_h.shape[1]
      state = [F.constant(0, (1, 1, x.shape[1], n)) if s is None else shaped(s, 1, 1, *s.shape) for s in (h0, c0)]
      w = shaped(F.concatenate(w_x, w_h, axis=1), 1, 4, n, -1)
      y, h, c = F.lstm(x[::-1] if go_backwards else x, *state, w, bias=None if b is None else shaped(b, 1, 1, 4, n), dropout=0.0)
      y = y if return_sequences else y[-1]
      return (y, shaped(h, -1, n), shaped(c, -1, n)) if return_state else y
    unsupported: *fixed_activations
