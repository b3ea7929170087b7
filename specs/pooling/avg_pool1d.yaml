op: avg_pool1d
summary: The mean of each 1-D window of x.
names: {aten: avg_pool1d, onnx: AveragePool}
params:
  kernel: [2, 3]
  stride: [2, 1]
  pad: [0, 1]
  # Whether padding counts as zeros.
  count_pad: [true, false]
  shape: [[2, 3, 9], [3, 2, 20]]
where: pad < kernel <= shape[2] + 2 * pad
inputs:
  x: {shape: shape}
reference: |
  sums = np.sum(ref.windows(np.pad(x, [[0, 0], [0, 0], [pad, pad]]), [kernel], stride), axis=3)
  counted = np.pad(np.ones(x.shape[2]), [[pad, pad]], constant_values=float(count_pad))
  return sums / np.sum(ref.windows(counted, [kernel], stride), axis=1)
cases:
  - avg_pool1d/count_pad=false,pad=1/float32
invalid:
  kernel_too_large:
    twin: {stride: 1}
    params: {kernel: 10}
  stride_zero:
    params: {stride: 0}
