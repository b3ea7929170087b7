op: pixel_shuffle
summary: Turns each run of factor² channels of NCHW images into one channel of factor × factor blocks.
params:
  factor: [2, 3]
  shape: [[2, 2, 3, 4], [1, 3, 1, 2]]
let:
  # depth_to_space wants the place in the block to vary slowest along the channels.
  block_major: np.arange(shape[1] * factor**2).reshape(shape[1], -1).T.ravel()
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: "[shape[0], shape[1] * factor**2, *shape[2:]]"}
reference: |
  n, _, h, w = x.shape
  blocks = np.reshape(x, (n, -1, factor, factor, h, w))
  return np.reshape(np.transpose(blocks, (0, 1, 4, 2, 5, 3)), (n, -1, h * factor, w * factor))
