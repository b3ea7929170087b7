gru:
  forward: |
    layer = torch.nn.GRU(w_x.shape[1], w_h.shape[1], bias=b_x is not None, device="meta")
    weights = dict(zip(layer.state_dict(), (w_x, w_h, b_x, b_h)))
    y, h = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, None if h0 is None else h0[None]))
    return y, h[0]
  unsupported:
    - {when: not reset_after, reason: the reset gate always comes after the product}

lstm:
  forward: |
    layer = torch.nn.LSTM(w_x.shape[1], w_h.shape[1], bias=b is not None, device="meta")
    weights = {"weight_ih_l0": w_x, "weight_hh_l0": w_h}
    if b is not None:
        weights.update(bias_ih_l0=b, bias_hh_l0=torch.zeros_like(b))
    state = None if h0 is None else (h0[None], c0[None])
    y, (h, c) = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, state))
    y = y if return_sequences else y[-1]
    return (y, h[0], c[0]) if return_state else y
  unsupported:
    - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}

simple_rnn: |
  layer = torch.nn.RNN(w_x.shape[1], len(w_h), nonlinearity=activation, bias=b is not None, device="meta")
  weights = dict(zip(layer.state_dict(), (w_x, w_h, b, w_h.new_zeros(len(w_h)))))
  y, h = torch.func.functional_call(layer, weights, (x.flip(0) if go_backwards else x, None if h0 is None else h0[None]))
  return y, h[0]
