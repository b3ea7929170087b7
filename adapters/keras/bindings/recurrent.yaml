gru:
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

lstm:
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

simple_rnn:
  # Forward mode takes seconds a call through this loop, and nesting it risks the time-out.
  forward_over_forward: false
  forward: |
    layer = keras.layers.SimpleRNN(
        w_h.shape[0], activation, b is not None, kernel_initializer="zeros", recurrent_initializer="zeros",
        return_sequences=True, return_state=True, go_backwards=go_backwards)
    weights = [keras.ops.transpose(w_x), keras.ops.transpose(w_h), b]
    y, h = call_layer(layer, weights, keras.ops.swapaxes(x, 0, 1), initial_state=h0)
    return keras.ops.swapaxes(y, 0, 1), h
