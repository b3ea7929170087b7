op: resize_nearest
summary: Resizes NCHW images, taking for each output pixel the input pixel under its centre, or under its first corner.
names: {aten: upsample_nearest2d, onnx: [Resize, Upsample]}
params:
  half_pixel: [true, false]
  output_size: [[7, 9], [8, 3]]
  shape: [[2, 3, 4, 5], [1, 2, 9, 6]]
inputs:
  x: {shape: shape}
reference: |
  for axis, m in zip((2, 3), output_size):
      # floor((i + 1/2) n / m) or floor(i n / m), in integers.
      x = np.take(x, (2 * np.arange(m) + half_pixel) * x.shape[axis] // (2 * m), axis)
  return x
