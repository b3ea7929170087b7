op: max_unpool2d
summary: Zeros, with each element of x at its flat index within its channel, as max_pool_with_indices gives it.
names: {onnx: MaxUnpool}
params:
  kernel: [[2, 2], [3, 2]]
  shape: [[2, 3, 2, 4]]
let:
  size: "[n * k for n, k in zip(shape[2:], kernel)]"
inputs:
  x: {shape: shape}
  # One place in each window.
  indices:
    shape: shape
    dtype: int64
    range: [0, 99]
    value: |
      rows, columns = np.indices(shape[2:])
      return (rows * kernel[0] + indices % kernel[0]) * size[1] + columns * kernel[1] + indices // 7 % kernel[1]
reference: |
  size = [n * k for n, k in zip(x.shape[2:], kernel)]
  channels = np.arange(np.prod(x.shape[:2])).reshape(*x.shape[:2], 1, 1)
  return ref.scatter_add(x, channels * np.prod(size) + indices, (*x.shape[:2], *size))
