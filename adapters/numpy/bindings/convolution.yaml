col2im: kernels.col2im(x, size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor", data_format)

conv2d:
  forward: |
    kernels.conv2d(x, w, b, stride, pad, dilation, groups, "cover_all" if cover_all else "floor", data_format)
  mixed: true

conv_transpose1d: kernels.conv_transpose1d(x, w, b, stride, pad, dilation, groups, output_padding)
conv_transpose2d: kernels.conv_transpose2d(x, w, b, stride, pad, dilation, groups, output_padding)
depthwise_conv2d: kernels.depthwise_conv2d(x, w, b, stride, pad, dilation, data_format)
im2col: kernels.im2col(x, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor", data_format)
local_conv2d: kernels.local_conv2d(x, w, b, stride)
