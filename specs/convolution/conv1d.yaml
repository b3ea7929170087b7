op: conv1d
summary: A 1-D cross-correlation of x with filters w (out, in / groups, length), plus a bias.
params:
  stride: [1, 2]
  pad: [0, 2]
  dilation: [1, 2]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: 10, kernel: 3}
    - {channels: 1, filters: 1, size: 21, kernel: 4}
where: size + 2 * pad > dilation * (kernel - 1)
inputs:
  x: {shape: [batch, groups * channels, size]}
  w: {shape: [groups * filters, channels, kernel]}
  b: {shape: [groups * filters], when: bias}
reference: |
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], [pad, pad]]), w.shape[2:], stride, dilation)
  columns = patches.mT.reshape(len(x), groups, w[0].size, -1)
  y = (w.reshape(groups, -1, w[0].size) @ columns).reshape(len(x), len(w), -1)
  return y if b is None else y + b[:, None]
invalid:
  kernel_too_large:
    inputs: {x: "x[:, :, :2]"}
  stride_zero:
    params: {stride: 0}
  channels_differ:
    inputs: {w: "w[:, 1:]"}
bindings:
  torch: F.conv1d(x, w, b, stride, pad, dilation, groups)
  tensorflow:
    forward: |
      x = tf.pad(tf.transpose(x, (0, 2, 1)), [[0, 0], [pad, pad], [0, 0]])
      y = tf.nn.conv1d(x, tf.transpose(w), stride, "VALID", dilations=dilation)
      return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 2, 1))
    unsupported:
      - reason: the CPU gradient kernels take no dilation
        checks: [backward, double_backward, jvp]
        error: do not yet support dilation rates larger than 1
      - reason: the CPU gradient kernels take no groups
        checks: [backward, double_backward, jvp]
        error: Gradients for grouped convolutions are not supported on CPU
  keras:
    forward: |
      x = keras.layers.ZeroPadding1D(pad)(tf.transpose(x, (0, 2, 1)))
      layer = keras.layers.Conv1D(w.shape[0], w.shape[2], stride, "valid", None, dilation, groups, use_bias=b is not None)
      return tf.transpose(call_layer(layer, [tf.transpose(w), b], x), (0, 2, 1))
    unsupported:
      - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
  jax: |
    y = jax.lax.conv_general_dilated(x, w, [stride], [(pad, pad)], None, [dilation], None, groups)
    return y if b is None else y + b[:, None]
  chainer: F.convolution_1d(x, w, b, stride, pad, dilate=dilation, groups=groups)
  nnabla: F.convolution(x, w, b, 1, [pad], [stride], [dilation], groups)
