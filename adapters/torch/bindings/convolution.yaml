col2im: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  covered = [n - 2 * p for n, p in zip(padded, pad)]
  y = F.fold(x.flatten(2), covered, kernel, dilation, pad, stride)[:, :, : size[0], : size[1]]
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

conv1d: F.conv1d(x, w, b, stride, pad, dilation, groups)

conv2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  if pad == "same" and stride == [1, 1]:
      y = F.conv2d(x, w, b, stride, "same", dilation, groups)
  else:
      x = F.pad(x, (0, extra[1], 0, extra[0])) if any(extra) else x
      y = F.conv2d(x, w, b, stride, both, dilation, groups)
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

conv3d: F.conv3d(x, w, b, stride, pad, dilation, groups)
conv_transpose1d: F.conv_transpose1d(x, w, b, stride, pad, output_padding, groups, dilation)
conv_transpose2d: F.conv_transpose2d(x, w, b, stride, pad, output_padding, groups, dilation)

depthwise_conv2d: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  y = F.conv2d(x, w.flatten(0, 1)[:, None], b, stride, pad, dilation, groups=len(w))
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

im2col: |
  x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
  x = F.pad(x, (0, overhang[1], 0, overhang[0])) if any(overhang) else x
  y = F.unfold(x, kernel, dilation, pad, stride).unflatten(2, positions)
  return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)

local_conv2d:
  forward: |
    patches = x.unfold(2, w.shape[4], stride[0]).unfold(3, w.shape[5], stride[1])
    y = torch.einsum("nchwuv,ohwcuv->nohw", patches, w)
    return y if b is None else y + b
  composed: true
