adaptive_avg_pool2d: keras.layers.AdaptiveAveragePooling2D(output_size, "channels_first")(x)
adaptive_max_pool2d: keras.layers.AdaptiveMaxPooling2D(output_size, "channels_first")(x)

avg_pool1d:
  forward: |
    x = keras.layers.ZeroPadding1D(pad, "channels_first")(x)
    return keras.layers.AveragePooling1D(kernel, stride, "valid", "channels_first")(x)
  unsupported:
    - {when: pad > 0 and not count_pad, reason: it has no explicit padding}

avg_pool2d:
  forward: |
    order = "channels_first" if data_format == "NCHW" else "channels_last"
    if pad == "same" and not count_pad:
        return keras.layers.AveragePooling2D(kernel, stride, "same", order)(x)
    return keras.layers.AveragePooling2D(kernel, stride, "valid", order)(keras.layers.ZeroPadding2D(sides, order)(x))
  unsupported:
    - {when: overhangs, reason: its windows cannot overhang the padding}
    - {when: pad != "same" and any(pad) and not count_pad, reason: it has no explicit padding}

avg_pool3d:
  forward: |
    x = keras.layers.ZeroPadding3D(pad, "channels_first")(x)
    return keras.layers.AveragePooling3D(kernel, stride, "valid", "channels_first")(x)
  unsupported:
    - {when: any(pad) and not count_pad, reason: it has no explicit padding}

global_avg_pool1d: |
  order = "channels_first" if data_format == "NCW" else "channels_last"
  return keras.layers.GlobalAveragePooling1D(order, keepdims)(x)

max_pool1d: |
  x = keras.ops.pad(x, [[0, 0], [0, 0], [pad, pad]], constant_values=-np.inf)
  return keras.layers.MaxPooling1D(kernel, stride, "valid", "channels_first")(x)

max_pool2d: |
  order = "channels_first" if data_format == "NCHW" else "channels_last"
  if pad != "same" and np.any(sides):
      widths = [[0, 0], [0, 0], *sides] if data_format == "NCHW" else [[0, 0], *sides, [0, 0]]
      x = keras.ops.pad(x, widths, constant_values=-np.inf)
  return keras.layers.MaxPooling2D(kernel, stride, "same" if pad == "same" else "valid", order)(x)

max_pool3d: |
  x = keras.ops.pad(x, [(0, 0), (0, 0), *zip(pad, pad)], constant_values=-np.inf)
  return keras.layers.MaxPooling3D(kernel, stride, "valid", "channels_first")(x)

global_pool:
  forward: (keras.layers.GlobalAveragePooling2D if mode == "mean" else keras.layers.GlobalMaxPooling2D)("channels_first", keepdims=True)(x)
  unsupported:
    - {when: mode == "norm", reason: it has no such layer}

adaptive_avg_pool1d: keras.layers.AdaptiveAveragePooling1D(output_size[0], "channels_first")(x)
adaptive_avg_pool3d: keras.layers.AdaptiveAveragePooling3D(output_size, "channels_first")(x)
