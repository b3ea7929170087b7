# MLX's layers have time as the last axis but one.
gru:
  forward: |
    layer = nn.GRU(w_x.shape[1], units, bias)
    layer.Wx, layer.Wh = w_x, w_h
    if bias:
        # Only the candidate has a recurrent bias of its own.
        layer.b, layer.bhn = b_x + mx.pad(b_h[:-units], (0, units)), b_h[-units:]
    y = layer((x[::-1] if go_backwards else x).swapaxes(0, 1), h0).swapaxes(0, 1)
    return y, y[-1]
  unsupported:
    - {when: not reset_after, reason: the reset gate always comes after the product}

lstm:
  forward: |
    layer = nn.LSTM(w_x.shape[1], units, bias)
    layer.Wx, layer.Wh, layer.bias = w_x, w_h, b
    hs, cs = layer((x[::-1] if go_backwards else x).swapaxes(0, 1), h0, c0)
    y = hs.swapaxes(0, 1) if return_sequences else hs[:, -1]
    return (y, hs[:, -1], cs[:, -1]) if return_state else y
  unsupported:
    - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}

simple_rnn: |
  layer = nn.RNN(w_x.shape[1], units, bias, getattr(nn, activation))
  layer.Wxh, layer.Whh, layer.bias = w_x, w_h, b
  y = layer((x[::-1] if go_backwards else x).swapaxes(0, 1), h0).swapaxes(0, 1)
  return y, y[-1]
