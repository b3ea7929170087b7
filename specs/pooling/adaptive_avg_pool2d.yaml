op: adaptive_avg_pool2d
summary: The mean of each cell of a grid over x. Of m cells over n elements, cell i spans floor(i n / m) to ceil((i + 1) n / m).
names: {aten: [_adaptive_avg_pool2d, _adaptive_avg_pool2d_backward]}
params:
  output_size: [[3, 2], [1, 1], [4, 4]]
  # Cells of equal and of unequal sizes, and more cells than elements.
  shape: [[2, 3, 5, 7], [2, 2, 6, 8], [1, 2, 3, 5]]
inputs:
  x: {shape: shape}
reference: |
  cells = lambda n, m: [slice(i * n // m, -(-(i + 1) * n // m)) for i in range(m)]
  rows, columns = map(cells, x.shape[2:], output_size)
  y = [np.mean(x[:, :, row, column], axis=(2, 3)) for row in rows for column in columns]
  return np.stack(y, axis=2).reshape(*x.shape[:2], *output_size)
