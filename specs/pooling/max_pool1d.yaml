op: max_pool1d
summary: The largest element of each 1-D window of x. Padding is -inf.
names: {onnx: MaxPool}
params:
  kernel: [2, 3]
  stride: [2, 1]
  pad: [0, 1]
  shape: [[2, 3, 9], [3, 2, 20]]
where: pad < kernel <= shape[2] + 2 * pad
inputs:
  x: {shape: shape}
reference: |
  x = np.pad(x, [[0, 0], [0, 0], [pad, pad]], constant_values=-np.inf)
  return np.max(ref.windows(x, [kernel], stride), axis=3)
invalid:
  kernel_too_large:
    twin: {stride: 1}
    params: {kernel: 10}
  stride_zero:
    params: {stride: 0}
