op: avg_pool2d
summary: The mean of each 2-D window of x.
names: {aten: [avg_pool2d, avg_pool2d_backward], onnx: AveragePool}
params:
  kernel: [[2, 2], [3, 2]]
  stride: [[2, 2], [1, 1], [2, 3]]
  # same: ceil(size / stride) outputs, with an odd row or column of padding at the end.
  pad: [[0, 0], [1, 1], same]
  # As in max_pool2d. Where the last two differ, cover_all has a window with no element, and so no mean.
  rounding: [floor, ceil, cover_all]
  # Whether padding counts as zeros. What a window overhangs beyond the padding never counts.
  count_pad: [true, false]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 3, size: [5, 8]}
    - {channels: 2, size: [6, 7]}
let:
  sides: ref.padding(size, kernel, stride, pad)
  overhangs: sides != ref.padding(size, kernel, stride, pad, 1, rounding)
  even: all(before == after for before, after in sides)
where:
  - pad != "same" or rounding == "floor"
  - pad == "same" or all(p < k <= n + 2 * p for n, p, k in zip(size, pad, kernel))
  - rounding != "cover_all" or ref.padding(size, kernel, stride, pad, 1, rounding) == ref.padding(size, kernel, stride, pad, 1, "ceil")
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], kernel, stride, pad)
  overhang = np.array(ref.padding(x.shape[2:], kernel, stride, pad, 1, rounding)) - padding
  sums = lambda t: np.sum(ref.windows(np.pad(t, [[0, 0], [0, 0], *overhang]), kernel, stride), axis=(4, 5))
  counted = np.pad(np.ones((1, 1, *x.shape[2:])), [[0, 0], [0, 0], *padding], constant_values=float(count_pad))
  y = sums(np.pad(x, [[0, 0], [0, 0], *padding])) / sums(counted)
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  - avg_pool2d/count_pad=false,pad=same/float32
  - avg_pool2d/count_pad=false,pad=[1,1]/float32
  - avg_pool2d/kernel=[3,2],pad=[1,1],rounding=ceil,size=[6,7]/float32
invalid:
  kernel_too_large:
    twin: {stride: [1, 1]}
    params: {kernel: [6, 2]}
  kernel_too_large_strided:
    twin: {size: [3, 3]}
    params: {kernel: [4, 4]}
  stride_zero:
    params: {stride: [0, 0]}
