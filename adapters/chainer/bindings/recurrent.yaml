gru:
  forward: |
    zeros = np.zeros((x.shape[1], w_h.shape[1]), x.dtype)
    ws = [*F.split_axis(w_x, 3, 0), *F.split_axis(w_h, 3, 0)]
    bs = [zeros[0]] * 6 if b_x is None else [*F.split_axis(b_x, 3, 0), *F.split_axis(b_h, 3, 0)]
    state = F.expand_dims(zeros if h0 is None else h0, 0)
    h, ys = F.n_step_gru(1, 0.0, state, [ws], [bs], F.separate(x)[:: -1 if go_backwards else 1])
    return F.stack(ys), h[0]
  unsupported:
    - {when: not reset_after, reason: the reset gate always comes after the product}

lstm:
  forward: |
    zeros = np.zeros((x.shape[1], w_h.shape[1]), x.dtype)
    ws = [*F.split_axis(w_x, 4, 0), *F.split_axis(w_h, 4, 0)]
    bs = [*([zeros[0]] * 4 if b is None else F.split_axis(b, 4, 0)), *[zeros[0]] * 4]
    state = [F.expand_dims(zeros if s is None else s, 0) for s in (h0, c0)]
    h, c, ys = F.n_step_lstm(1, 0.0, *state, [ws], [bs], F.separate(x)[:: -1 if go_backwards else 1])
    y = F.stack(ys) if return_sequences else ys[-1]
    return (y, h[0], c[0]) if return_state else y
  unsupported:
    - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}

peephole_lstm: |
  # The link interleaves its gates, as g, i, f, o for each unit, and its peepholes are full matrices.
  n = w_h.shape[1]
  order = np.arange(4 * n).reshape(4, n)[[2, 0, 1, 3]].T.ravel()
  link = chainer.links.StatefulPeepholeLSTM(w_x.shape[1], n)
  link.upward.W, link.lateral.W, link.upward.b = w_x[order], w_h[order], None if b is None else b[order]
  link.peep_i.W, link.peep_f.W, link.peep_o.W = (p * np.eye(len(p), dtype=x.dtype) for p in F.separate(peepholes))
  link.h, link.c = h0, c0
  return F.stack([link(step) for step in F.separate(x)]), link.h, link.c

simple_rnn: |
  zeros = np.zeros((x.shape[1], len(w_h)), x.dtype)
  state, bs = F.expand_dims(zeros if h0 is None else h0, 0), [zeros[0] if b is None else b, zeros[0]]
  h, ys = F.n_step_rnn(1, 0.0, state, [[w_x, w_h]], [bs], F.separate(x)[:: -1 if go_backwards else 1], activation)
  return F.stack(ys), h[0]
