op: grid_sample
summary: Samples NCHW images at the points (across, down) of a grid, on which each image spans -1 to 1.
names: {aten: grid_sampler_2d, onnx: GridSample}
params:
  mode: [bilinear, nearest]
  # What lies outside the image.
  padding: [zeros, border, reflection]
  # Whether ±1 are the centres of the corner pixels, or else their outer edges.
  align_corners: [true, false]
  shape: [[2, 3, 4, 5]]
  output_size: [[3, 6]]
inputs:
  x: {shape: shape}
  grid: {shape: "[shape[0], *output_size, 2]"}
reference: |
  def taps(at, n):
      if padding == "reflection":
          turns = np.floor((at + 1) / 2)
          at = (at - 2 * turns) * (1 - 2 * (turns % 2))
      at = (at + 1) * (n - 1) / 2 if align_corners else ((at + 1) * n - 1) / 2
      if padding != "zeros":
          at = np.clip(at, 0, n - 1)
      below = np.floor(at)
      return [(np.rint(at), 1.0)] if mode == "nearest" else [(below, 1 - (at - below)), (below + 1, at - below)]

  n, c, h, w = x.shape
  planes, y = np.arange(n * c).reshape(n, c, 1, 1) * h * w, 0.0
  for row, row_weight in taps(grid[:, None, :, :, 1], h):
      for column, column_weight in taps(grid[:, None, :, :, 0], w):
          inside = (0 <= row) & (row < h) & (0 <= column) & (column < w)
          pixels = ref.gather(x, planes + np.where(inside, row * w + column, 0).astype(int))
          y = y + np.where(inside, pixels, 0.0) * (row_weight * column_weight)
  return y
invalid:
  batches_differ:
    inputs: {grid: "grid[1:]"}
