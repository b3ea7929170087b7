op: im2col
summary: An image with one pixel for each window of x, whose channels are the window's (channel, row, column).
params:
  kernel: [[3, 3], [2, 3]]
  stride: [[1, 1], [2, 2], [1, 3]]
  pad: [[0, 0], [2, 1]]
  dilation: [[1, 1], [1, 2]]
  # The last window may overhang the padded input, so that every element is covered.
  cover_all: [false, true]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 2, size: [6, 6]}
    - {channels: 3, size: [4, 7]}
let:
  sides: ref.padding(size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  overhang: "[after - before for before, after in sides]"
  positions: |
    [(n + sum(p) - d * (k - 1) - 1) // s + 1 for n, p, d, k, s in zip(size, sides, dilation, kernel, stride)]
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *padding]), kernel, stride, dilation)
  y = np.transpose(patches, (0, 1, 4, 5, 2, 3)).reshape(len(x), -1, *patches.shape[2:4])
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  # cover_all matters only with a stride.
  - im2col/cover_all=true,stride=[2,2]/float32
invalid:
  kernel_too_large:
    params: {kernel: [7, 3]}
  kernel_too_large_strided:
    twin: {size: [3, 3], stride: [2, 2]}
    params: {kernel: [4, 4]}
  stride_zero:
    params: {stride: [0, 0]}
bindings:
  torch: |
    x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
    x = F.pad(x, (0, overhang[1], 0, overhang[0])) if any(overhang) else x
    y = F.unfold(x, kernel, dilation, pad, stride).unflatten(2, positions)
    return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)
  tensorflow: |
    x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
    x = tf.pad(x, [[0, 0], *sides, [0, 0]])
    y = tf.image.extract_patches(x, [1, *kernel, 1], [1, *stride, 1], [1, *dilation, 1], "VALID")
    # Its order is (row, column, channel).
    y = tf.reshape(tf.linalg.matrix_transpose(tf.reshape(y, (-1, kernel[0] * kernel[1], x.shape[3]))), y.shape)
    return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
  keras: |
    x = x if data_format == "NCHW" else tf.transpose(x, (0, 3, 1, 2))
    x = tf.pad(x, [(0, 0), (0, 0), (0, overhang[0]), (0, overhang[1])])
    y = keras.ops.unfold(x, kernel, dilation, pad, stride)
    y = tf.reshape(y, (*y.shape[:2], *positions))
    return y if data_format == "NCHW" else tf.transpose(y, (0, 2, 3, 1))
  jax: jax.lax.conv_general_dilated_patches(x, kernel, stride, sides, None, dilation, (data_format, "OIHW", data_format))
  chainer: |
    x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
    y = F.im2col(x, kernel, stride, pad, cover_all, dilation)
    return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
