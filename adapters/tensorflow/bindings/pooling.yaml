avg_pool1d:
  forward: |
    x = tf.pad(tf.transpose(x, (0, 2, 1)), [[0, 0], [pad, pad], [0, 0]])
    return tf.transpose(tf.nn.avg_pool1d(x, kernel, stride, "VALID"), (0, 2, 1))
  unsupported:
    - {when: pad > 0 and not count_pad, reason: it has no explicit padding}

avg_pool2d:
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
    if pad == "same" and not count_pad:
        y = tf.nn.avg_pool2d(x, kernel, stride, "SAME")
    else:
        y = tf.nn.avg_pool2d(tf.pad(x, [[0, 0], *sides, [0, 0]]), kernel, stride, "VALID")
    return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
  unsupported:
    - {when: overhangs, reason: its windows cannot overhang the padding}
    - {when: pad != "same" and any(pad) and not count_pad, reason: it has no explicit padding}

avg_pool3d:
  forward: |
    x = tf.pad(tf.transpose(x, (0, 2, 3, 4, 1)), [(0, 0), *zip(pad, pad), (0, 0)])
    return tf.transpose(tf.nn.avg_pool3d(x, kernel, stride, "VALID"), (0, 4, 1, 2, 3))
  unsupported:
    - {when: any(pad) and not count_pad, reason: it has no explicit padding}

global_avg_pool1d: |
  x = x if data_format == "NWC" else tf.transpose(x, (0, 2, 1))
  y = tf.nn.avg_pool1d(x, x.shape[1], 1, "VALID")[:, 0]
  return tf.expand_dims(y, data_format.index("W")) if keepdims else y

max_pool1d: |
  x = tf.pad(tf.transpose(x, (0, 2, 1)), [[0, 0], [pad, pad], [0, 0]], constant_values=-np.inf)
  return tf.transpose(tf.nn.max_pool1d(x, kernel, stride, "VALID"), (0, 2, 1))

max_pool2d:
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
    padding = "SAME" if pad == "same" else [[0, 0], *sides, [0, 0]] if np.any(sides) else "VALID"
    y = tf.nn.max_pool2d(x, kernel, stride, padding)
    return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
  unsupported:
    - {reason: explicit padding must be smaller than the window, error: needs to be smaller than the window size}
    - reason: MaxPoolGradGrad takes no explicit padding
      when: pad != "same" and np.any(sides)
      checks: [double_backward, jvp]
      error: MaxPoolGradGrad

max_pool3d: |
  x = tf.pad(tf.transpose(x, (0, 2, 3, 4, 1)), [(0, 0), *zip(pad, pad), (0, 0)], constant_values=-np.inf)
  return tf.transpose(tf.nn.max_pool3d(x, kernel, stride, "VALID"), (0, 4, 1, 2, 3))

max_pool_with_indices:
  forward: |
    y, indices = tf.nn.max_pool_with_argmax(tf.transpose(x, (0, 2, 3, 1)), kernel, stride, "VALID")
    return tf.transpose(y, (0, 3, 1, 2)), tf.transpose(indices // x.shape[1], (0, 3, 1, 2))
  unsupported:
    - {when: len(kernel) == 3, reason: it pools over two axes}
