name: numpy
summary: The in-house kernels, on NumPy.
extends: arrays
default: true
imports: [opconform.kernels, on_buffers]
# Derives backward, double_backward and jvp wherever a binding does not spell them out.
options: {autodiff: opconform.kernels.tape}
dtypes: [float64, float32, float16]
unsupported:
  - reason: the tape differentiates the in-house kernels only
    checks: [backward, double_backward, jvp]
    error: a tape tensor was passed to a function that is not an opconform kernel
bindings:
  abs: kernels.absolute(x)
  tanh: kernels.tanh(x)
  cosh: kernels.cosh(x)
  sigmoid: kernels.sigmoid(x)
  hard_sigmoid: kernels.hard_sigmoid(x, slope)
  elu: kernels.elu(x, alpha)
  leaky_relu: kernels.leaky_relu(x, slope)
  clipped_relu: kernels.clipped_relu(x, max_value)
  softmax: kernels.softmax(x, axis)

  add: kernels.add(scalar_a if a is None else a, scalar_b if b is None else b)
  sub: kernels.sub(scalar_a if a is None else a, scalar_b if b is None else b)
  mul: kernels.mul(scalar_a if a is None else a, scalar_b if b is None else b)
  div: kernels.div(scalar_a if a is None else a, scalar_b if b is None else b)
  scalar_affine: kernels.scalar_affine(x, scale, offset)
  axiswise_scale: kernels.axiswise_scale(x, w, axis)
  axiswise_bias: kernels.axiswise_bias(x, b, axis)
  matmul: kernels.matmul(a, b, transpose_a, transpose_b)
  dense:
    forward: kernels.dense(x, w, b, activation)
    variants:
      buffers:
        buffers: true
        forward: on_buffers.dense(out, dict(x=x, w=w, b=b), activation)
        backward: on_buffers.dense(out, dict(x=x, w=w, b=b), activation, gy=gy)
        jvp: on_buffers.dense(out, dict(x=x, w=w, b=b), activation, tangents=tangents)

  flatten: kernels.flatten(x, axis)
  reshape: kernels.reshape(x, new_shape)
  squeeze: kernels.squeeze(x, axis)
  transpose: kernels.transpose(x, axes)
  fliplr: kernels.fliplr(x)
  repeat_vector: kernels.repeat_vector(x, repeats)
  get_item: kernels.get_item(x, key)
  embedding: kernels.embedding(w, indices)

  conv2d:
    forward: |
      kernels.conv2d(x, w, b, stride, pad, dilation, groups, "cover_all" if cover_all else "floor", data_format)
    mixed: true
  depthwise_conv2d: kernels.depthwise_conv2d(x, w, b, stride, pad, dilation, data_format)
  local_conv2d: kernels.local_conv2d(x, w, b, stride)
  conv_transpose1d: kernels.conv_transpose1d(x, w, b, stride, pad, dilation, groups, output_padding)
  conv_transpose2d: kernels.conv_transpose2d(x, w, b, stride, pad, dilation, groups, output_padding)
  im2col: kernels.im2col(x, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor", data_format)
  col2im: kernels.col2im(x, size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor", data_format)

  max_pool2d: kernels.max_pool2d(x, kernel, stride, pad, 1, rounding, data_format)
  avg_pool2d: kernels.avg_pool2d(x, kernel, stride, pad, rounding, count_pad, data_format)
  global_avg_pool1d: kernels.global_avg_pool1d(x, data_format, keepdims)
  local_response_norm: kernels.local_response_norm(x, n, k, alpha, beta)

  stft: kernels.stft(x, kernels.Framing(window_size, hop, fft_size, window, center, pad_mode))
  istft: kernels.istft(real, imag, kernels.Framing(window_size, hop, fft_size, window, center), length)
  stft_adjoint: |
    kernels.stft_adjoint(real, imag, kernels.Framing(window_size, hop, fft_size, window, center, pad_mode), length)
  istft_adjoint: kernels.istft_adjoint(x, kernels.Framing(window_size, hop, fft_size, window, center))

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
