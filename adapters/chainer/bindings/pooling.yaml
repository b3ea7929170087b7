avg_pool1d: F.average_pooling_1d(x, kernel, stride, pad, pad_value=0 if count_pad else None)

avg_pool2d:
  forward: |
    x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
    if not even:
        y = F.average_pooling_2d(F.pad(x, [[0, 0], [0, 0], *sides], "constant"), kernel, stride)
    elif count_pad:
        y = F.average_pooling_2d(x, kernel, stride, [p for p, _ in sides])
    else:
        y = F.average_pooling_nd(x, kernel, stride, [p for p, _ in sides], pad_value=None)
    return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
  unsupported:
    - {when: not even and not count_pad, reason: it pads both sides alike}
    - {when: overhangs, reason: its windows cannot overhang the padding}

avg_pool3d: F.average_pooling_3d(x, kernel, stride, pad, pad_value=0 if count_pad else None)

global_avg_pool1d: |
  x = x if data_format == "NCW" else F.swapaxes(x, 1, 2)
  y = F.squeeze(F.average_pooling_1d(x, x.shape[2]), 2)
  return F.expand_dims(y, data_format.index("W")) if keepdims else y

max_pool1d: F.max_pooling_1d(x, kernel, stride, pad, cover_all=False)

max_pool2d: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  if pad == "same" or rounding == "ceil":
      x = F.pad(x, [[0, 0], [0, 0], *sides], "constant", constant_values=-np.inf)
      y = F.max_pooling_2d(x, kernel, stride, cover_all=False)
  else:
      y = F.max_pooling_2d(x, kernel, stride, pad, cover_all=rounding == "cover_all")
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))

max_pool3d: F.max_pooling_3d(x, kernel, stride, pad, cover_all=False)
