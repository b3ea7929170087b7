op: avg_pool1d
summary: The mean of each 1-D window of x.
params:
  kernel: [2, 3]
  stride: [2, 1]
  pad: [0, 1]
  # Whether padding counts as zeros.
  count_pad: [true, false]
  shape: [[2, 3, 9], [3, 2, 20]]
where: pad < kernel <= shape[2] + 2 * pad
inputs:
  x: {shape: shape}
reference: |
  sums = np.sum(ref.windows(np.pad(x, [[0, 0], [0, 0], [pad, pad]]), [kernel], stride), axis=3)
  counted = np.pad(np.ones(x.shape[2]), [[pad, pad]], constant_values=float(count_pad))
  return sums / np.sum(ref.windows(counted, [kernel], stride), axis=1)
cases:
  - avg_pool1d/count_pad=false,pad=1/float32
invalid:
  kernel_too_large:
    twin: {stride: 1}
    params: {kernel: 10}
  stride_zero:
    params: {stride: 0}
bindings:
  torch: F.avg_pool1d(x, kernel, stride, pad, count_include_pad=count_pad)
  tensorflow:
    forward: |
      x = tf.pad(tf.transpose(x, (0, 2, 1)), [[0, 0], [pad, pad], [0, 0]])
      return tf.transpose(tf.nn.avg_pool1d(x, kernel, stride, "VALID"), (0, 2, 1))
    unsupported: &no_padding
      - {when: pad > 0 and not count_pad, reason: it has no explicit padding}
  keras:
    forward: |
      x = keras.layers.ZeroPadding1D(pad, "channels_first")(x)
      return keras.layers.AveragePooling1D(kernel, stride, "valid", "channels_first")(x)
    unsupported: *no_padding
  chainer: F.average_pooling_1d(x, kernel, stride, pad, pad_value=0 if count_pad else None)
