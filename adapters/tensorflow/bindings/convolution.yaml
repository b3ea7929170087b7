conv1d:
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

conv2d:
  # Groups follow from the shapes. Its own CPU kernels take only NHWC.
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
    padding = "SAME" if pad == "same" else [[0, 0], *sides, [0, 0]] if np.any(sides) else "VALID"
    y = tf.nn.conv2d(x, tf.transpose(w, (2, 3, 1, 0)), stride, padding, dilations=dilation)
    y = y if b is None else tf.nn.bias_add(y, b)
    return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
  unsupported:
    - reason: the CPU gradient kernels take no dilation
      checks: [backward, double_backward, jvp]
      error: do not yet support dilation rates larger than 1
    - reason: the CPU gradient kernels take no groups
      checks: [backward, double_backward, jvp]
      error: Gradients for grouped convolutions are not supported on CPU

conv3d:
  forward: |
    x = tf.pad(tf.transpose(x, (0, 2, 3, 4, 1)), [(0, 0), *zip(pad, pad), (0, 0)])
    y = tf.nn.conv3d(x, tf.transpose(w, (2, 3, 4, 1, 0)), [1, *stride, 1], "VALID", dilations=[1, *dilation, 1])
    return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 4, 1, 2, 3))
  unsupported:
    - {reason: the CPU kernel takes no dilation, error: only supports dilated rates of 1}
    - {when: groups > 1, reason: the CPU kernel takes no groups, error: must match last dimension of input}

conv_transpose1d:
  forward: |
    length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding
    shape = [x.shape[0], length, groups * w.shape[1]]
    y = tf.nn.conv1d_transpose(tf.transpose(x, (0, 2, 1)), tf.transpose(w), shape, stride, "VALID", dilations=dilation)
    y = y[:, pad : length - pad]
    return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 2, 1))
  unsupported:
    - {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}
    - {reason: the CPU kernel takes no groups, error: grouped convolutions are not supported on CPU}

conv_transpose2d:
  forward: |
    axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding, pad)
    lengths = [(n - 1) * s + d * (k - 1) + 1 + extra - 2 * p for n, s, d, k, extra, p in axes]
    padding = [[0, 0], *([p, p] for p in pad), [0, 0]] if any(pad) else "VALID"
    x, filters = tf.transpose(x, (0, 2, 3, 1)), tf.transpose(w, (2, 3, 1, 0))
    shape = [x.shape[0], *lengths, groups * w.shape[1]]
    y = tf.nn.conv2d_transpose(x, filters, shape, stride, padding, dilations=dilation)
    return tf.transpose(y if b is None else tf.nn.bias_add(y, b), (0, 3, 1, 2))
  unsupported:
    - {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}
    - {reason: the CPU kernel takes no groups, error: grouped convolutions are not supported on CPU}

depthwise_conv2d:
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
    padding = [[0, 0], *([p, p] for p in pad), [0, 0]] if any(pad) else "VALID"
    y = tf.nn.depthwise_conv2d(x, tf.transpose(w, (2, 3, 0, 1)), [1, *stride, 1], padding, dilations=dilation)
    y = y if b is None else tf.nn.bias_add(y, b)
    return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
  unsupported:
    - {reason: the two strides must be equal, error: only supports equal length strides}

im2col: |
  x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
  x = tf.pad(x, [[0, 0], *sides, [0, 0]])
  y = tf.image.extract_patches(x, [1, *kernel, 1], [1, *stride, 1], [1, *dilation, 1], "VALID")
  # Its order is (row, column, channel).
  y = tf.reshape(tf.linalg.matrix_transpose(tf.reshape(y, (-1, kernel[0] * kernel[1], x.shape[3]))), y.shape)
  return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))

local_conv2d:
  forward: |
    image = tf.transpose(x, (0, 2, 3, 1))
    patches = tf.image.extract_patches(image, [1, *w.shape[4:], 1], [1, *stride, 1], [1] * 4, "VALID")
    filters = tf.reshape(tf.transpose(w, (0, 1, 2, 4, 5, 3)), (*w.shape[:3], -1))
    y = tf.einsum("nhwk,ohwk->nohw", patches, filters)
    return y if b is None else y + b
  composed: true
