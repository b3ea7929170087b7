avg_pool1d:
  forward: |
    x = tf.pad(tf.transpose(x, [0, 2, 1]), [[0, 0], [pad, pad], [0, 0]])
    return tf.transpose(tf.layers.averagePooling1d({"poolSize": kernel, "strides": stride}).apply(x), [0, 2, 1])
  unsupported:
    - {when: pad > 0 and not count_pad, reason: it has no explicit padding}

avg_pool2d:
  # Its own padding is never counted.
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, [0, 2, 3, 1])
    if not np.any(sides):
        y = tf.avgPool(x, kernel, stride, "valid")
    elif count_pad:
        y = tf.avgPool(tf.pad(x, [[0, 0], *sides, [0, 0]]), kernel, stride, "valid")
    else:
        y = tf.avgPool(x, kernel, stride, "same" if pad == "same" else [[0, 0], *sides, [0, 0]])
    return y if data_format == "NHWC" else tf.transpose(y, [0, 3, 1, 2])
  unsupported:
    - {when: overhangs, reason: its windows cannot overhang the padding as the spec's do}

avg_pool3d:
  forward: |
    x = tf.transpose(x, [0, 2, 3, 4, 1])
    x = tf.pad(x, [[0, 0], *zip(pad, pad), [0, 0]]) if any(pad) else x
    return tf.transpose(tf.avgPool3d(x, kernel, stride, "valid"), [0, 4, 1, 2, 3])
  unsupported:
    - {when: any(pad) and not count_pad, reason: it has no padding for each axis}

global_avg_pool1d: |
  y = tf.layers.globalAveragePooling1d({}).apply(x if data_format == "NWC" else tf.transpose(x, [0, 2, 1]))
  return tf.expandDims(y, data_format.index("W")) if keepdims else y

max_pool1d: |
  x = tf.pad(tf.transpose(x, [0, 2, 1]), [[0, 0], [pad, pad], [0, 0]], -np.inf)
  return tf.transpose(tf.layers.maxPooling1d({"poolSize": kernel, "strides": stride}).apply(x), [0, 2, 1])

max_pool2d:
  forward: |
    x = x if data_format == "NHWC" else tf.transpose(x, [0, 2, 3, 1])
    padding = "same" if pad == "same" else [[0, 0], *sides, [0, 0]] if np.any(sides) else "valid"
    y = tf.maxPool(x, kernel, stride, padding)
    return y if data_format == "NHWC" else tf.transpose(y, [0, 3, 1, 2])
  variants:
    pad_as_number:
      when: pad != "same" and pad[0] == pad[1] > 0 and rounding == "floor"
      forward: |
        y = tf.maxPool(x if data_format == "NHWC" else tf.transpose(x, [0, 2, 3, 1]), kernel, stride, pad[0], rounding)
        return y if data_format == "NHWC" else tf.transpose(y, [0, 3, 1, 2])

max_pool3d: |
  x = tf.transpose(x, [0, 2, 3, 4, 1])
  x = tf.pad(x, [[0, 0], *zip(pad, pad), [0, 0]], -np.inf) if any(pad) else x
  return tf.transpose(tf.maxPool3d(x, kernel, stride, "valid"), [0, 4, 1, 2, 3])
