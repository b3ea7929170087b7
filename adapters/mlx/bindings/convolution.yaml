# MLX has the channels last, in x and in w.
conv1d: |
  y = mx.conv1d(x.swapaxes(1, 2), w.swapaxes(1, 2), stride, pad, dilation, groups)
  return (y if b is None else y + b).swapaxes(1, 2)

conv2d: |
  x = mx.moveaxis(x, 1, -1) if data_format == "NCHW" else x
  if any(extra):
      y = mx.conv_general(x, mx.moveaxis(w, 1, -1), stride, tuple(zip(*sides)), dilation, groups=groups)
  else:
      y = mx.conv2d(x, mx.moveaxis(w, 1, -1), stride, both, dilation, groups)
  y = y if b is None else y + b
  return mx.moveaxis(y, -1, 1) if data_format == "NCHW" else y

conv3d:
  forward: |
    y = mx.conv3d(mx.moveaxis(x, 1, -1), mx.moveaxis(w, 1, -1), stride, pad, dilation, groups)
    return mx.moveaxis(y if b is None else y + b, -1, 1)
  unsupported:
    - {when: groups > 1, error: Can only handle groups != 1 in 1D or 2D, reason: it has no groups}

conv_transpose1d: |
  w = mx.moveaxis(mx.unflatten(w, 0, (groups, -1)), 1, -1).flatten(0, 1)
  y = mx.conv_transpose1d(x.swapaxes(1, 2), w, stride, pad, dilation, output_padding, groups)
  return (y if b is None else y + b).swapaxes(1, 2)

conv_transpose2d: |
  w = mx.moveaxis(mx.unflatten(w, 0, (groups, -1)), 1, -1).flatten(0, 1)
  y = mx.conv_transpose2d(mx.moveaxis(x, 1, -1), w, stride, pad, dilation, output_padding, groups)
  return mx.moveaxis(y if b is None else y + b, -1, 1)

depthwise_conv2d: |
  x = mx.moveaxis(x, 1, -1) if data_format == "NCHW" else x
  y = mx.conv2d(x, w.flatten(0, 1)[..., None], stride, pad, dilation, len(w))
  y = y if b is None else y + b
  return mx.moveaxis(y, -1, 1) if data_format == "NCHW" else y
