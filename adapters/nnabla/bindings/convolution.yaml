conv1d: F.convolution(x, w, b, 1, [pad], [stride], [dilation], groups)

conv2d: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  x = F.pad(x, (0, extra[0], 0, extra[1])) if any(extra) else x
  y = F.convolution(x, w, b, 1, both, stride, dilation, groups)
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))

conv3d: F.convolution(x, w, b, 1, pad, stride, dilation, groups)
conv_transpose1d: F.deconvolution(x, w, b, 1, [pad], [stride], [dilation], groups, output_padding=[output_padding])
conv_transpose2d: F.deconvolution(x, w, b, 1, pad, stride, dilation, groups, output_padding=output_padding)

depthwise_conv2d: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  filters = F.reshape(w, (-1, *w.shape[2:]), inplace=False)
  y = F.depthwise_convolution(x, filters, b, 1, pad, stride, dilation, w.shape[1])
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
