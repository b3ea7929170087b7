# conv2d and conv_transpose2d take any number of axes. Padding lists the last axis first.
conv1d: x.conv2d(w, b, groups, stride, dilation, pad)

conv2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  y = x.conv2d(w, b, groups, stride, dilation, [*sides[1], *sides[0]])
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

conv3d: x.conv2d(w, b, groups, stride, dilation, pad)
conv_transpose1d: x.conv_transpose2d(w, b, groups, stride, dilation, pad, output_padding)
conv_transpose2d: x.conv_transpose2d(w, b, groups, stride, dilation, pad, output_padding)

depthwise_conv2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  y = x.conv2d(w.flatten(0, 1).unsqueeze(1), b, w.shape[0], stride, dilation, pad)
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)
