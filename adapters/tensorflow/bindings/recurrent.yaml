lstm:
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
  unsupported: &fixed_activations
    - {when: activation != "tanh" or gate_activation != "sigmoid", reason: the activations are fixed}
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

peephole_lstm:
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
