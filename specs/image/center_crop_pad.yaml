op: center_crop_pad
summary: "The middle of (height, width, channel) at another size: cut, or surrounded by zeros."
names: {onnx: CenterCropPad}
params:
  size: [[4, 9], [8, 3], [7, 6]]
  shape: [[7, 6, 3]]
inputs:
  x: {shape: shape}
reference: |
  for axis, wanted in enumerate(size):
      spare = x.shape[axis] - wanted
      widths = [[-spare // 2, -spare - -spare // 2] if a == axis and spare < 0 else [0, 0] for a in range(x.ndim)]
      x = np.take(np.pad(x, widths), max(spare, 0) // 2 + np.arange(wanted), axis)
  return x
