gru:
  forward: |
    # It orders its gates z, r, n, and has one bias.
    reorder = lambda t: tf.transpose(tf.concat([tf.split(t, 3)[k] for k in (1, 0, 2)]))
    layer = tf.layers.gru(dict(
        units=w_h.shape[1], recurrentActivation="sigmoid", useBias=b_x is not None, goBackwards=go_backwards,
        returnSequences=True, returnState=True, kernelInitializer="zeros", recurrentInitializer="zeros"))
    weights = [reorder(w_x), reorder(w_h), None if b_x is None else reorder(tf.add(b_x, b_h))]
    result = call_layer(layer, weights, tf.transpose(x, [1, 0, 2]), {} if h0 is None else {"initialState": [h0]})
    return tf.transpose(result[0], [1, 0, 2]), result[1]
  unsupported:
    - {when: reset_after, reason: the layer refuses resetAfter}

lstm:
  forward: |
    layer = tf.layers.lstm(dict(
        units=w_h.shape[1], activation=activation, recurrentActivation="sigmoid" if slope is None else "hardSigmoid",
        useBias=b is not None, goBackwards=go_backwards, returnSequences=return_sequences, returnState=return_state,
        kernelInitializer="zeros", recurrentInitializer="zeros", unitForgetBias=False))
    weights, state = [tf.transpose(w_x), tf.transpose(w_h), b], {} if h0 is None else {"initialState": [h0, c0]}
    result = call_layer(layer, weights, tf.transpose(x, [1, 0, 2]), state)
    y, *last = [result[i] for i in range(3)] if return_state else [result]
    return (tf.transpose(y, [1, 0, 2]) if return_sequences else y, *last)
  unsupported:
    - {when: "slope not in (None, 0.2)", reason: the slope of its hardSigmoid is fixed at 0.2}

simple_rnn: |
  layer = tf.layers.simpleRNN(dict(
      units=w_h.shape[0], activation=activation, useBias=b is not None, goBackwards=go_backwards,
      returnSequences=True, returnState=True, kernelInitializer="zeros", recurrentInitializer="zeros"))
  weights, state = [tf.transpose(w_x), tf.transpose(w_h), b], {} if h0 is None else {"initialState": [h0]}
  result = call_layer(layer, weights, tf.transpose(x, [1, 0, 2]), state)
  return tf.transpose(result[0], [1, 0, 2]), result[1]
