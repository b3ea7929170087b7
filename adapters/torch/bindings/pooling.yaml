adaptive_avg_pool2d: F.adaptive_avg_pool2d(x, output_size)
adaptive_max_pool2d: F.adaptive_max_pool2d(x, output_size)
avg_pool1d: F.avg_pool1d(x, kernel, stride, pad, count_include_pad=count_pad)

avg_pool2d:
  forward: |
    x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
    if even:
        y = F.avg_pool2d(x, kernel, stride, [p for p, _ in sides], rounding != "floor", count_pad)
    else:
        y = F.avg_pool2d(F.pad(x, sides[1] + sides[0]), kernel, stride)
    return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)
  unsupported:
    - {when: not even and not count_pad, reason: it pads both sides alike}

avg_pool3d: F.avg_pool3d(x, kernel, stride, pad, count_include_pad=count_pad)

global_avg_pool1d: |
  y = F.adaptive_avg_pool1d(x, 1) if data_format == "NCW" else F.adaptive_avg_pool1d(x.mT, 1).mT
  return y if keepdims else y.squeeze(data_format.index("W"))

max_pool1d: F.max_pool1d(x, kernel, stride, pad)

max_pool2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  if pad == "same" or rounding == "cover_all":
      y = F.max_pool2d(F.pad(x, sides[1] + sides[0], value=-np.inf), kernel, stride)
  else:
      y = F.max_pool2d(x, kernel, stride, pad, ceil_mode=rounding == "ceil")
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

max_pool3d: F.max_pool3d(x, kernel, stride, pad)
adaptive_avg_pool1d: F.adaptive_avg_pool1d(x, output_size)
adaptive_avg_pool3d: F.adaptive_avg_pool3d(x, output_size)

global_pool: |
  if mode == "norm":
      return torch.linalg.vector_norm(x, 2, (2, 3), True)
  return (F.adaptive_avg_pool2d if mode == "mean" else F.adaptive_max_pool2d)(x, 1)

lp_pool2d: F.lp_pool2d(x, p, kernel, stride)
max_pool_with_indices: (F.max_pool2d if len(kernel) == 2 else F.max_pool3d)(x, kernel, stride, return_indices=True)
max_unpool2d: F.max_unpool2d(x, indices, kernel)
