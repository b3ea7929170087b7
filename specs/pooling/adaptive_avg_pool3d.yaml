op: adaptive_avg_pool3d
summary: The mean of each cell of a grid of given size, over the last three axes. Cells may overlap by one element.
names: {aten: _adaptive_avg_pool3d}
params:
  output_size: [[2, 3, 2], [1, 1, 1]]
  shape: [[2, 2, 4, 5, 3]]
inputs:
  x: {shape: shape}
reference: |
  for axis, cells in enumerate(output_size, 2):
      n = x.shape[axis]
      means = [np.mean(np.take(x, np.arange(i * n // cells, -(-(i + 1) * n // cells)), axis), axis) for i in range(cells)]
      x = np.stack(means, axis)
  return x
