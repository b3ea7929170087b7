op: space_to_depth
summary: Square blocks of pixels of (batch, channel, height, width) moved into channels.
names: {onnx: SpaceToDepth}
params:
  # Where the offsets within a block stand among the channels: before the channel (DCR), or after it (CRD).
  mode: [DCR, CRD]
  block: [2, 3]
  batch: [2]
  channels: [3]
  size: [[2, 3]]
where: block > 0
inputs:
  x: {shape: "[batch, channels, size[0] * block, size[1] * block]"}
reference: |
  n, c, h, w = x.shape
  blocks = x.reshape(n, c, h // block, block, w // block, block)
  order = (0, 3, 5, 1, 2, 4) if mode == "DCR" else (0, 1, 3, 5, 2, 4)
  return np.transpose(blocks, order).reshape(n, c * block**2, h // block, w // block)
