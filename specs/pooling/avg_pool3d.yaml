op: avg_pool3d
summary: The mean of each 3-D window of x.
names: {aten: avg_pool3d, onnx: AveragePool}
params:
  kernel: [[2, 2, 2], [2, 3, 2]]
  stride: [[2, 2, 2], [1, 2, 3]]
  pad: [[0, 0, 0], [1, 1, 0]]
  # Whether padding counts as zeros.
  count_pad: [true, false]
  shape: [[2, 2, 4, 5, 6]]
where: all(p < k <= n for n, p, k in zip(shape[2:], pad, kernel))
inputs:
  x: {shape: shape}
reference: |
  sums = np.sum(ref.windows(np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)]), kernel, stride), axis=(5, 6, 7))
  counted = np.pad(np.ones(x.shape[2:]), list(zip(pad, pad)), constant_values=float(count_pad))
  return sums / np.sum(ref.windows(counted, kernel, stride), axis=(3, 4, 5))
cases:
  - avg_pool3d/count_pad=false,pad=[1,1,0]/float32
invalid:
  kernel_too_large:
    twin: {stride: [1, 2, 3]}
    params: {kernel: [5, 2, 2]}
  stride_zero:
    params: {stride: [0, 0, 0]}
