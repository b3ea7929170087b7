op: resize_bilinear
summary: Resizes NCHW images by linear interpolation along each axis, without antialiasing.
names: {aten: upsample_bilinear2d, onnx: Resize}
params:
  # What coincides in the two images: the centres of the corner pixels, or else the outer edges.
  align_corners: [false, true]
  output_size: [[7, 9], [8, 3]]
  shape: [[2, 3, 4, 5], [1, 2, 9, 6]]
inputs:
  x: {shape: shape}
reference: |
  for axis, m in zip((2, 3), output_size):
      n, i = x.shape[axis], np.arange(m)
      at = np.clip(i * (n - 1) / max(m - 1, 1) if align_corners else (i + 0.5) * n / m - 0.5, 0, n - 1)
      below = np.floor(at).astype(int)
      first = np.take(x, below, axis)
      rise, along = np.take(x, np.minimum(below + 1, n - 1), axis) - first, [m] + [1] * (3 - axis)
      # (at - below) rise, multiplied out so that it rounds at the size of `at`, as a kernel's coordinate does.
      x = first + (at.reshape(along) * rise - below.reshape(along) * rise)
  return x
