col2im:
  # The function behind im2col's gradient, which is not public.
  forward: |
    x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
    shape = (len(x), x.shape[1] // (kernel[0] * kernel[1]), *size)
    (y,) = F.array.im2col.Im2ColGrad(kernel, stride, pad, cover_all, dilation, shape).apply((x,))
    return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
  composed: true

conv1d: F.convolution_1d(x, w, b, stride, pad, dilate=dilation, groups=groups)

conv2d:
  forward: |
    x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
    if pad == "same":
        x = F.pad(x, [(0, 0), (0, 0), (0, extra[0]), (0, extra[1])], "constant")
    y = F.convolution_2d(x, w, b, stride, both, cover_all, dilate=dilation, groups=groups)
    return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
  mixed: true

conv3d: F.convolution_3d(x, w, b, stride, pad, dilate=dilation, groups=groups)

conv_transpose1d: |
  length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding - 2 * pad
  return F.deconvolution_1d(x, w, b, stride, pad, (length,) if output_padding else None, dilation, groups)

conv_transpose2d: |
  axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding, pad)
  lengths = [(n - 1) * s + d * (k - 1) + 1 + extra - 2 * p for n, s, d, k, extra, p in axes]
  outsize = lengths if any(output_padding) else None
  return F.deconvolution_2d(x, w, b, stride, pad, outsize, dilate=dilation, groups=groups)

depthwise_conv2d: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  if dilation == [1, 1]:
      y = F.depthwise_convolution_2d(x, F.swapaxes(w, 0, 1), b, stride, pad)
  else:
      y = F.convolution_2d(x, w.reshape(-1, 1, *w.shape[2:]), b, stride, pad, dilate=dilation, groups=len(w))
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))

im2col: |
  x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
  y = F.im2col(x, kernel, stride, pad, cover_all, dilation)
  return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))

local_conv2d: F.local_convolution_2d(x, w, b, stride)
