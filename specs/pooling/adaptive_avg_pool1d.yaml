op: adaptive_avg_pool1d
summary: The mean of each cell of a grid of given size, over the last axis. Cells may overlap by one element.
names: {aten: adaptive_avg_pool1d}
params:
  output_size: [[3], [1], [12]]
  shape: [[2, 3, 10]]
inputs:
  x: {shape: shape}
reference: |
  for axis, cells in enumerate(output_size, 2):
      n = x.shape[axis]
      means = [np.mean(np.take(x, np.arange(i * n // cells, -(-(i + 1) * n // cells)), axis), axis) for i in range(cells)]
      x = np.stack(means, axis)
  return x
