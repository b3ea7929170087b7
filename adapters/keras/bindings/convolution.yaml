col2im:
  # keras.ops.fold traces a graph at every call, for a second or more, so it runs on few cases.
  when: kernel == [2, 3] and not cover_all
  forward: |
    x = x if data_format == "NCHW" else keras.ops.transpose(x, (0, 3, 1, 2))
    y = keras.ops.fold(keras.ops.reshape(x, (*x.shape[:2], -1)), size, kernel, dilation, pad, stride)
    return y if data_format == "NCHW" else keras.ops.transpose(y, (0, 2, 3, 1))
  unsupported:
    - {error: has no attribute 'fold', reason: this Keras is older than the op}

conv1d:
  forward: |
    x = keras.layers.ZeroPadding1D(pad)(keras.ops.transpose(x, (0, 2, 1)))
    layer = keras.layers.Conv1D(w.shape[0], w.shape[2], stride, "valid", None, dilation, groups, use_bias=b is not None)
    return keras.ops.transpose(call_layer(layer, [keras.ops.transpose(w), b], x), (0, 2, 1))
  unsupported:
    - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}

conv2d:
  forward: |
    x = x if data_format == "NHWC" else keras.ops.transpose(x, (0, 2, 3, 1))
    x = x if pad == "same" else keras.layers.ZeroPadding2D(sides)(x)
    layer = keras.layers.Conv2D(
        w.shape[0], tuple(w.shape[2:]), stride, "same" if pad == "same" else "valid", None, dilation, groups,
        use_bias=b is not None,
    )
    y = call_layer(layer, [keras.ops.transpose(w, (2, 3, 1, 0)), b], x)
    return y if data_format == "NHWC" else keras.ops.transpose(y, (0, 3, 1, 2))
  unsupported: &strided_and_dilated
    - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
  variants:
    # On a CPU this compiles with XLA at every call, so it runs on few cases.
    channels_first:
      when: data_format == "NCHW" and pad == "same" and not bias
      forward: |
        layer = keras.layers.Conv2D(
            w.shape[0], tuple(w.shape[2:]), stride, "same", "channels_first", dilation, groups, use_bias=False
        )
        return call_layer(layer, [keras.ops.transpose(w, (2, 3, 1, 0))], x)
      unsupported: *strided_and_dilated

conv3d:
  forward: |
    x = keras.layers.ZeroPadding3D(pad)(keras.ops.transpose(x, (0, 2, 3, 4, 1)))
    layer = keras.layers.Conv3D(
        w.shape[0], tuple(w.shape[2:]), stride, "valid", None, dilation, groups, use_bias=b is not None
    )
    return keras.ops.transpose(call_layer(layer, [keras.ops.transpose(w, (2, 3, 4, 1, 0)), b], x), (0, 4, 1, 2, 3))
  unsupported:
    - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}

conv_transpose1d:
  forward: |
    layer = keras.layers.Conv1DTranspose(
        w.shape[1], w.shape[2], stride, "valid", output_padding, "channels_last", dilation, use_bias=b is not None
    )
    y = call_layer(layer, [keras.ops.transpose(w), b], keras.ops.transpose(x, (0, 2, 1)))
    return keras.ops.transpose(keras.layers.Cropping1D(pad)(y), (0, 2, 1))
  unsupported:
    - {when: groups != 1, reason: Conv1DTranspose has no groups}
    - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
    - {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}

conv_transpose2d:
  forward: |
    layer = keras.layers.Conv2DTranspose(
        w.shape[1], tuple(w.shape[2:]), stride, "valid", output_padding, "channels_last", dilation,
        use_bias=b is not None,
    )
    y = call_layer(layer, [keras.ops.transpose(w, (2, 3, 1, 0)), b], keras.ops.transpose(x, (0, 2, 3, 1)))
    return keras.ops.transpose(keras.layers.Cropping2D(pad)(y), (0, 3, 1, 2))
  unsupported:
    - {when: groups != 1, reason: Conv2DTranspose has no groups}
    - {reason: the layer takes no stride with dilation, error: not supported in conjunction with}
    - {reason: the CPU kernel takes no dilation, error: do not yet support dilation rates larger than 1}

depthwise_conv2d:
  forward: |
    order = "channels_first" if data_format == "NCHW" else "channels_last"
    x = keras.layers.ZeroPadding2D(pad, order)(x) if any(pad) else x
    layer = keras.layers.DepthwiseConv2D(
        tuple(w.shape[2:]), stride, "valid", w.shape[1], order, dilation, use_bias=b is not None
    )
    return call_layer(layer, [keras.ops.transpose(w, (2, 3, 0, 1)), b], x)
  unsupported:
    - {reason: the two strides must be equal, error: only supports equal length strides}
    - {reason: this Keras takes no stride with dilation, error: not supported in conjunction with}
    - {reason: this Keras has no channels_first on a CPU, error: Depthwise convolution on CPU is only supported for NHWC}

im2col: |
  x = x if data_format == "NCHW" else keras.ops.transpose(x, (0, 3, 1, 2))
  x = keras.ops.pad(x, [(0, 0), (0, 0), (0, overhang[0]), (0, overhang[1])])
  y = keras.ops.unfold(x, kernel, dilation, pad, stride)
  y = keras.ops.reshape(y, (*y.shape[:2], *positions))
  return y if data_format == "NCHW" else keras.ops.transpose(y, (0, 2, 3, 1))
