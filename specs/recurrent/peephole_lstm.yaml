op: peephole_lstm
summary: An LSTM layer over x (time, batch, feature) whose gates also see the cell. Gives every output, and the last h and c.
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
bindings:
  tensorflow:
    forward: |
      # BlockLSTM orders its gates i, g, f, o.
      reorder = lambda t: tf.concat([tf.split(t, 4)[k] for k in (0, 2, 1, 3)], 0)
      zeros = tf.zeros([x.shape[1], w_h.shape[1]], x.dtype)
      _, c, *_, y = tf.raw_ops.BlockLSTM(
          seq_len_max=x.shape[0], x=x, h_prev=zeros if h0 is None else h0, cs_prev=zeros if c0 is None else c0,
          w=tf.transpose(reorder(tf.concat([w_x, w_h], 1))), b=tf.zeros(w_h.shape[0], x.dtype) if b is None else reorder(b),
          wci=peepholes[0], wcf=peepholes[1], wco=peepholes[2], use_peephole=True, forget_bias=0, cell_clip=-1)
      return y, y[-1], c[-1]
    variants:
      v2:
        forward: |
          zeros = tf.zeros([x.shape[1], w_h.shape[1]], x.dtype)
          _, c, *_, y = tf.raw_ops.BlockLSTMV2(
              seq_len_max=x.shape[0], x=x, h_prev=zeros if h0 is None else h0, cs_prev=zeros if c0 is None else c0,
              w=tf.transpose(tf.concat([w_x, w_h], 1)), b=tf.zeros(w_h.shape[0], x.dtype) if b is None else b,
              wci=peepholes[0], wcf=peepholes[1], wco=peepholes[2], use_peephole=True)
          return y, y[-1], c[-1]
  jax:
    composed: true
    forward: |
      def step(state, from_x):
          h, c = state
          i, f, g, o = jnp.split(from_x + h @ w_h.T, 4, axis=1)
          c = jax.nn.sigmoid(f + peepholes[1] * c) * c + jax.nn.sigmoid(i + peepholes[0] * c) * jnp.tanh(g)
          h = jax.nn.sigmoid(o + peepholes[2] * c) * jnp.tanh(c)
          return (h, c), h
      state = (jnp.zeros((x.shape[1], w_h.shape[1]), x.dtype),) * 2 if h0 is None else (h0, c0)
      (h, c), y = jax.lax.scan(step, state, x @ w_x.T + (0 if b is None else b))
      return y, h, c
  chainer: |
    # The link interleaves its gates, as g, i, f, o for each unit, and its peepholes are full matrices.
    n = w_h.shape[1]
    order = np.arange(4 * n).reshape(4, n)[[2, 0, 1, 3]].T.ravel()
    link = chainer.links.StatefulPeepholeLSTM(w_x.shape[1], n)
    link.upward.W, link.lateral.W, link.upward.b = w_x[order], w_h[order], None if b is None else b[order]
    link.peep_i.W, link.peep_f.W, link.peep_o.W = (p * np.eye(len(p), dtype=x.dtype) for p in F.separate(peepholes))
    link.h, link.c = h0, c0
    return F.stack([link(step) for step in F.separate(x)]), link.h, link.c
