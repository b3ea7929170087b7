op: avg_pool3d
summary: The mean of each 3-D window of x.
params:
  kernel: [[2, 2, 2], [2, 3, 2]]
  stride: [[2, 2, 2], [1, 2, 3]]
  pad: [[0, 0, 0], [1, 1, 0]]
  # Whether padding counts as zeros.
  count_pad: [true, false]
  shape: [[2, 2, 4, 5, 6]]
where: all(p < k <= n for n, p, k in zip(shape[2:], pad, kernel))
inputs:
  x: {shape: shape}
reference: |
  sums = np.sum(ref.windows(np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)]), kernel, stride), axis=(5, 6, 7))
  counted = np.pad(np.ones(x.shape[2:]), list(zip(pad, pad)), constant_values=float(count_pad))
  return sums / np.sum(ref.windows(counted, kernel, stride), axis=(3, 4, 5))
cases:
  - avg_pool3d/count_pad=false,pad=[1,1,0]/float32
invalid:
  kernel_too_large:
    twin: {stride: [1, 2, 3]}
    params: {kernel: [5, 2, 2]}
  stride_zero:
    params: {stride: [0, 0, 0]}
bindings:
  torch: F.avg_pool3d(x, kernel, stride, pad, count_include_pad=count_pad)
  tensorflow:
    forward: |
      x = tf.pad(tf.transpose(x, (0, 2, 3, 4, 1)), [(0, 0), *zip(pad, pad), (0, 0)])
      return tf.transpose(tf.nn.avg_pool3d(x, kernel, stride, "VALID"), (0, 4, 1, 2, 3))
    unsupported: &no_padding
      - {when: any(pad) and not count_pad, reason: it has no explicit padding}
  keras:
    forward: |
      x = keras.layers.ZeroPadding3D(pad, "channels_first")(x)
      return keras.layers.AveragePooling3D(kernel, stride, "valid", "channels_first")(x)
    unsupported: *no_padding
  chainer: F.average_pooling_3d(x, kernel, stride, pad, pad_value=0 if count_pad else None)
  nnabla: F.average_pooling(x, kernel, stride, pad=pad, including_pad=count_pad)
