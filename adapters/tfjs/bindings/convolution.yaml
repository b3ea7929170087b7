conv1d:
  forward: |
    padding = [[0, 0], [0, 0], [pad, pad], [0, 0]] if pad else "valid"
    y = tf.conv1d(tf.transpose(x, [0, 2, 1]), tf.transpose(w), stride, padding, "NWC", dilation)
    return tf.transpose(y if b is None else tf.add(y, b), [0, 2, 1])
  unsupported: &gaps
    - &no_groups {when: groups > 1, reason: it has no groups}
    - &not_both {reason: it takes strides or dilations but not both, error: "Either strides? or dilations? must be 1"}
    - &no_dilated_gradient
      reason: the gradient takes no dilation
      checks: [backward, double_backward]
      error: dilation rates greater than 1 are not yet supported
  variants:
    pad_as_number:
      when: pad > 0
      forward: |
        y = tf.conv1d(tf.transpose(x, [0, 2, 1]), tf.transpose(w), stride, pad, "NWC", dilation)
        return tf.transpose(y if b is None else tf.add(y, b), [0, 2, 1])
      unsupported: *gaps

conv2d:
  forward: |
    explicit = [[0, 0], *sides, [0, 0]] if data_format == "NHWC" else [[0, 0], [0, 0], *sides]
    padding = "same" if pad == "same" else explicit if np.any(sides) else "valid"
    y = tf.conv2d(x, tf.transpose(w, [2, 3, 1, 0]), stride, padding, data_format, dilation)
    return y if b is None else tf.add(y, b if data_format == "NHWC" else tf.reshape(b, [-1, 1, 1]))
  unsupported:
    - *no_groups
    - *not_both
    - *no_dilated_gradient
    - {when: data_format == "NCHW", reason: this engine takes only NHWC, error: does not support dataFormat}
  variants:
    # What a converted model runs.
    fused:
      forward: |
        x = x if data_format == "NHWC" else tf.transpose(x, [0, 2, 3, 1])
        padding = "same" if pad == "same" else [[0, 0], *sides, [0, 0]] if np.any(sides) else "valid"
        filters = tf.transpose(w, [2, 3, 1, 0])
        y = tf.fused.conv2d(dict(x=x, filter=filters, strides=stride, pad=padding, dilations=dilation, bias=b))
        return y if data_format == "NHWC" else tf.transpose(y, [0, 3, 1, 2])
      unsupported: *gaps

conv3d:
  forward: |
    x = tf.transpose(x, [0, 2, 3, 4, 1])
    x = tf.pad(x, [[0, 0], *zip(pad, pad), [0, 0]]) if any(pad) else x
    y = tf.conv3d(x, tf.transpose(w, [2, 3, 4, 1, 0]), stride, "valid", "NDHWC", dilation)
    return tf.transpose(y if b is None else tf.add(y, b), [0, 4, 1, 2, 3])
  unsupported: *gaps

conv_transpose2d:
  forward: |
    axes = zip(x.shape[2:], stride, w.shape[2:], output_padding, pad)
    shape = [x.shape[0], *((n - 1) * s + k + extra - 2 * p for n, s, k, extra, p in axes), w.shape[1]]
    padding = [[0, 0], *zip(pad, pad), [0, 0]] if any(pad) else "valid"
    y = tf.conv2dTranspose(tf.transpose(x, [0, 2, 3, 1]), tf.transpose(w, [2, 3, 1, 0]), shape, stride, padding)
    return tf.transpose(y if b is None else tf.add(y, b), [0, 3, 1, 2])
  unsupported:
    - *no_groups
    - {when: max(dilation) > 1, reason: it has no dilation}

depthwise_conv2d:
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, [0, 2, 3, 1])
    padding = [[0, 0], *zip(pad, pad), [0, 0]] if any(pad) else "valid"
    y = tf.depthwiseConv2d(x, tf.transpose(w, [2, 3, 0, 1]), stride, padding, "NHWC", dilation)
    y = y if b is None else tf.add(y, b)
    return y if data_format == "NHWC" else tf.transpose(y, [0, 3, 1, 2])
  unsupported: [*not_both, *no_dilated_gradient]
