op: affine_grid
summary: The points (x, y) at which grid_sample applies each affine map of shape (2, 3).
names: {onnx: AffineGrid}
params:
  align_corners: [false, true]
  size: [[3, 5], [4, 2]]
  batch: [2]
inputs:
  theta: {shape: [batch, 2, 3]}
reference: |
  rows, columns = (np.linspace(-1, 1, n) * (1 if align_corners else (n - 1) / n) for n in size)
  points = np.stack([*np.meshgrid(columns, rows), np.ones(size)], -1)
  # The points are rounded too, which this puts on the tape.
  return np.sum(theta[:, None, None] * points[:, :, None], -1)
