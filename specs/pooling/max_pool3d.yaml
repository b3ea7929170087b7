op: max_pool3d
summary: The largest element of each 3-D window of x. Padding is -inf.
names: {onnx: MaxPool}
params:
  kernel: [[2, 2, 2], [2, 3, 2]]
  stride: [[2, 2, 2], [1, 2, 3]]
  pad: [[0, 0, 0], [1, 1, 0]]
  shape: [[2, 2, 4, 5, 6]]
where: all(p < k <= n + 2 * p for n, p, k in zip(shape[2:], pad, kernel))
inputs:
  x: {shape: shape}
reference: |
  x = np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)], constant_values=-np.inf)
  return np.max(ref.windows(x, kernel, stride), axis=(5, 6, 7))
invalid:
  kernel_too_large:
    twin: {stride: [1, 2, 3]}
    params: {kernel: [5, 2, 2]}
  stride_zero:
    params: {stride: [0, 0, 0]}
