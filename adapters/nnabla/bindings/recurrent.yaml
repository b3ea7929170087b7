gru:
  forward: |
    shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
    n = w_h.shape[1]
    state = F.constant(0, (1, 1, x.shape[1], n)) if h0 is None else shaped(h0, 1, 1, *h0.shape)
    # One bias each for r and z, and two for n.
    b = None if b_x is None else shaped(F.concatenate((b_x + b_h)[: 2 * n], b_x[2 * n :], b_h[2 * n :], axis=0), 1, 1, 4, n)
    y, h = F.gru(x[::-1] if go_backwards else x, state, shaped(F.concatenate(w_x, w_h, axis=1), 1, 3, n, -1), bias=b)
    return y, shaped(h, -1, n)
  unsupported:
    - {when: not reset_after, reason: the reset gate always comes after the product}

lstm:
  forward: |
    shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
    n = w_h.shape[1]
    state = [F.constant(0, (1, 1, x.shape[1], n)) if s is None else shaped(s, 1, 1, *s.shape) for s in (h0, c0)]
    w = shaped(F.concatenate(w_x, w_h, axis=1), 1, 4, n, -1)
    y, h, c = F.lstm(x[::-1] if go_backwards else x, *state, w, bias=None if b is None else shaped(b, 1, 1, 4, n), dropout=0.0)
    y = y if return_sequences else y[-1]
    return (y, shaped(h, -1, n), shaped(c, -1, n)) if return_state else y
  unsupported:
    - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}

simple_rnn: |
  shaped = lambda t, *shape: F.reshape(t, shape, inplace=False)
  n = w_h.shape[0]
  state = F.constant(0, (1, 1, x.shape[1], n)) if h0 is None else shaped(h0, 1, 1, *h0.shape)
  w = shaped(F.concatenate(w_x, w_h, axis=1), 1, n, -1)
  y, h = F.rnn(x[::-1] if go_backwards else x, state, w, bias=None if b is None else shaped(b, 1, 1, n), nonlinearity=activation)
  return y, shaped(h, -1, n)
