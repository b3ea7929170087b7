# avg_pool2d and max_pool2d take any number of axes. Padding lists the last axis first.
avg_pool1d: x.avg_pool2d((kernel,), stride, padding=pad, count_include_pad=count_pad)

avg_pool2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  y = x.avg_pool2d(kernel, stride, 1, [*sides[1], *sides[0]], rounding != "floor", count_pad)
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

avg_pool3d: x.avg_pool2d(kernel, stride, padding=pad, count_include_pad=count_pad)
global_avg_pool1d: x.mean(data_format.index("W"), keepdims)
max_pool1d: x.max_pool2d((kernel,), stride, padding=pad)

max_pool2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  if pad == "same" or rounding == "cover_all":
      y = x.max_pool2d(kernel, stride, padding=[*sides[1], *sides[0]])
  else:
      y = x.max_pool2d(kernel, stride, padding=pad, ceil_mode=rounding == "ceil")
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

max_pool3d: x.max_pool2d(kernel, stride, padding=pad)
