lstm:
  forward: |
    activations = kernels.CellActivations.named(activation, gate_activation, slope or 0.2)
    y, h, c = kernels.lstm(x, w_x, w_h, b, h0, c0, None, activations, go_backwards)
    y = y if return_sequences else h
    return (y, h, c) if return_state else y
  variants:
    buffers:
      buffers: true
      forward: |
        activations = kernels.CellActivations.named(activation, gate_activation, slope or 0.2)
        inputs = dict(x=x, w_x=w_x, w_h=w_h, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, activations, return_sequences, return_state, go_backwards)
      backward: |
        activations = kernels.CellActivations.named(activation, gate_activation, slope or 0.2)
        inputs = dict(x=x, w_x=w_x, w_h=w_h, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, activations, return_sequences, return_state, go_backwards, gy=gy)
      jvp: |
        activations = kernels.CellActivations.named(activation, gate_activation, slope or 0.2)
        inputs = dict(x=x, w_x=w_x, w_h=w_h, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, activations, return_sequences, return_state, go_backwards, tangents=tangents)

peephole_lstm:
  forward: kernels.peephole_lstm(x, w_x, w_h, peepholes, b, h0, c0)
  variants:
    buffers:
      buffers: true
      forward: |
        inputs = dict(x=x, w_x=w_x, w_h=w_h, peepholes=peepholes, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, kernels.CellActivations.named())
      backward: |
        inputs = dict(x=x, w_x=w_x, w_h=w_h, peepholes=peepholes, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, kernels.CellActivations.named(), gy=gy)
      jvp: |
        inputs = dict(x=x, w_x=w_x, w_h=w_h, peepholes=peepholes, b=b, h0=h0, c0=c0)
        on_buffers.lstm(out, inputs, kernels.CellActivations.named(), tangents=tangents)
