op: depth_to_space
summary: Channels of (batch, channel, height, width) moved into square blocks of pixels.
names: {onnx: DepthToSpace}
params:
  # Where the offsets within a block stand among the channels: before the channel (DCR), or after it (CRD).
  mode: [DCR, CRD]
  block: [2, 3]
  batch: [2]
  channels: [3]
  size: [[2, 3]]
where: block > 0
inputs:
  x: {shape: "[batch, channels * block**2, *size]"}
reference: |
  n, c, h, w = x.shape
  c //= block**2
  if mode == "DCR":
      blocks = np.transpose(x.reshape(n, block, block, c, h, w), (0, 3, 4, 1, 5, 2))
  else:
      blocks = np.transpose(x.reshape(n, c, block, block, h, w), (0, 1, 4, 2, 5, 3))
  return blocks.reshape(n, c, h * block, w * block)
