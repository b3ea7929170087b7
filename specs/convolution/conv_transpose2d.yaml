op: conv_transpose2d
summary: The adjoint of conv2d in x, with filters w (in, out / groups, height, width), plus a bias.
params:
  stride: [[2, 2], [1, 1], [1, 3]]
  # Cut from both sides of the output.
  pad: [[0, 0], [1, 2]]
  # Added to the end of the output: conv2d maps `stride` different sizes to the same one.
  output_padding: [[0, 0], [0, 1]]
  dilation: [[1, 1], [2, 1]]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: [4, 4], kernel: [3, 3]}
    - {channels: 2, filters: 3, size: [3, 5], kernel: [2, 4]}
where:
  - all(extra < s for extra, s in zip(output_padding, stride))
  - all((n - 1) * s + d * (k - 1) >= 2 * p for n, s, d, k, p in zip(size, stride, dilation, kernel, pad))
inputs:
  x: {shape: "[batch, groups * channels, *size]"}
  w: {shape: "[groups * channels, filters, *kernel]"}
  b: {shape: [groups * filters], when: bias}
reference: |
  columns = w.reshape(groups, -1, w[0].size).mT @ x.reshape(len(x), groups, len(w) // groups, -1)
  patches = np.transpose(columns.reshape(len(x), -1, *w.shape[2:], *x.shape[2:]), (0, 1, 4, 5, 2, 3))
  axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding)
  height, width = [(n - 1) * s + d * (k - 1) + 1 + extra for n, s, d, k, extra in axes]
  y = ref.overlap_add(patches, (height, width), stride, dilation)
  y = y[:, :, pad[0] : height - pad[0], pad[1] : width - pad[1]]
  return y if b is None else y + b[:, None, None]
cases:
  - conv_transpose2d/dilation=[2,1],stride=[1,1]/float32
invalid:
  stride_zero:
    params: {stride: [0, 0]}
  channels_differ:
    inputs: {w: "w[1:]"}
bindings:
  torch: F.conv_transpose2d(x, w, b, stride, pad, output_padding, groups, dilation)
  tensorflow:
    forward: |
      axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding, pad)
      lengths = [(n - 1) * s + d * (k - 1) + 1 + extra - 2 * p for n, s, d, k, extra, p in axes]
      padding = [[0, 0], *([p, p] for p in pad), [0, 0]] if any(pad) else "VALID"
      x, filters = tf.transpose(x, (0, 2, 3, 1)), tf.transpose(w, (2, 3, 1, 0))
      shape = [x.shape[0], *lengths, groups * w.shape[1]]
      y = tf.nn.conv2d_transpose(x, filters, shape, stride, padding, dilations=dilation)
      return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 3, 1, 2))
    unsupported:
      - &dilated {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}
      - {reason: the CPU kernel takes no groups, error: grouped convolutions are not supported on CPU}
  keras:
    forward: |
      layer = keras.layers.Conv2DTranspose(
          w.shape[1], tuple(w.shape[2:]), stride, "valid", output_padding, "channels_last", dilation,
          use_bias=b is not None,
      )
      y = call_layer(layer, [tf.transpose(w, (2, 3, 1, 0)), b], tf.transpose(x, (0, 2, 3, 1)))
      return tf.transpose(keras.layers.Cropping2D(pad)(y), (0, 3, 1, 2))
    unsupported:
      - {when: groups != 1, reason: Conv2DTranspose has no groups}
      - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
      - *dilated
  jax:
    forward: |
      axes = zip(dilation, w.shape[2:], pad, output_padding)
      padding = [(d * (k - 1) - p, d * (k - 1) - p + extra) for d, k, p, extra in axes]
      y = jax.lax.conv_transpose(x, w, stride, padding, dilation, ("NCHW", "OIHW", "NCHW"), transpose_kernel=True)
      return y if b is None else y + b[:, None, None]
    unsupported:
      - {when: groups != 1, reason: lax.conv_transpose has no groups}
  chainer: |
    axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding, pad)
    lengths = [(n - 1) * s + d * (k - 1) + 1 + extra - 2 * p for n, s, d, k, extra, p in axes]
    outsize = lengths if any(output_padding) else None
    return F.deconvolution_2d(x, w, b, stride, pad, outsize, dilate=dilation, groups=groups)
  nnabla: F.deconvolution(x, w, b, 1, pad, stride, dilation, groups, output_padding=output_padding)
