op: conv_transpose1d
summary: The adjoint of conv1d in x, with filters w (in, out / groups, length), plus a bias.
params:
  stride: [2, 1, 3]
  # Cut from both ends of the output.
  pad: [0, 1]
  # Added to the end of the output: conv1d maps `stride` different lengths to the same one.
  output_padding: [0, 1]
  dilation: [1, 2]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: 5, kernel: 4}
    - {channels: 2, filters: 3, size: 9, kernel: 2}
where:
  - output_padding < stride
  - (size - 1) * stride + dilation * (kernel - 1) >= 2 * pad
inputs:
  x: {shape: [batch, groups * channels, size]}
  w: {shape: [groups * channels, filters, kernel]}
  b: {shape: [groups * filters], when: bias}
reference: |
  columns = w.reshape(groups, -1, w[0].size).mT @ x.reshape(len(x), groups, -1, x.shape[2])
  patches = columns.reshape(len(x), -1, w.shape[2], x.shape[2]).mT
  length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding
  y = ref.overlap_add(patches, [length], stride, dilation)[:, :, pad : length - pad]
  return y if b is None else y + b[:, None]
cases:
  - conv_transpose1d/dilation=2,stride=1/float32
invalid:
  stride_zero:
    params: {stride: 0}
  channels_differ:
    inputs: {w: "w[1:]"}
bindings:
  torch: F.conv_transpose1d(x, w, b, stride, pad, output_padding, groups, dilation)
  tensorflow:
    forward: |
      length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding
      shape = [x.shape[0], length, groups * w.shape[1]]
      y = tf.nn.conv1d_transpose(tf.transpose(x, (0, 2, 1)), tf.transpose(w), shape, stride, "VALID", dilations=dilation)
      y = y[:, pad : length - pad]
      return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 2, 1))
    unsupported:
      - &dilated {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}
      - {reason: the CPU kernel takes no groups, error: grouped convolutions are not supported on CPU}
  keras:
    forward: |
      layer = keras.layers.Conv1DTranspose(
          w.shape[1], w.shape[2], stride, "valid", output_padding, "channels_last", dilation, use_bias=b is not None
      )
      y = call_layer(layer, [tf.transpose(w), b], tf.transpose(x, (0, 2, 1)))
      return tf.transpose(keras.layers.Cropping1D(pad)(y), (0, 2, 1))
    unsupported:
      - {when: groups != 1, reason: Conv1DTranspose has no groups}
      - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
      - *dilated
  jax:
    forward: |
      reach = dilation * (w.shape[2] - 1) - pad
      padding = [(reach, reach + output_padding)]
      y = jax.lax.conv_transpose(x, w, [stride], padding, [dilation], ("NCW", "OIW", "NCW"), transpose_kernel=True)
      return y if b is None else y + b[:, None]
    unsupported:
      - {when: groups != 1, reason: lax.conv_transpose has no groups}
  chainer: |
    length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding - 2 * pad
    return F.deconvolution_1d(x, w, b, stride, pad, (length,) if output_padding else None, dilation, groups)
  nnabla: F.deconvolution(x, w, b, 1, [pad], [stride], [dilation], groups, output_padding=[output_padding])
