avg_pool2d:
  forward: |
    x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
    if even:
        y = F.average_pooling(x, kernel, stride, pad=[p for p, _ in sides], including_pad=count_pad)
    else:
        y = F.average_pooling(F.pad(x, sides[0] + sides[1]), kernel, stride)
    return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
  unsupported:
    - {when: not even and not count_pad, reason: it pads both sides alike}
    - {when: overhangs, reason: its windows cannot overhang the padding}

avg_pool3d: F.average_pooling(x, kernel, stride, pad=pad, including_pad=count_pad)

global_avg_pool1d: |
  shape = [1 if axis == "W" else n for axis, n in zip(data_format, x.shape) if keepdims or axis != "W"]
  x = x if data_format == "NCW" else F.transpose(x, (0, 2, 1))
  y = F.global_average_pooling(F.reshape(x, (*x.shape, 1), inplace=False))
  return F.reshape(y, shape, inplace=False)

max_pool2d: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  if pad == "same" or rounding != "floor":
      y = F.max_pooling(F.pad(x, sides[0] + sides[1], "constant", -np.inf), kernel, stride)
  else:
      y = F.max_pooling(x, kernel, stride, pad=pad)
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))

max_pool3d: F.max_pooling(x, kernel, stride, pad=pad)

global_pool:
  forward: F.global_average_pooling(x)
  unsupported:
    - {when: mode != "mean", reason: it has only the mean}
