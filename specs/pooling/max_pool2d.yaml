op: max_pool2d
summary: The largest element of each 2-D window of x. Padding is -inf.
names: {onnx: MaxPool}
params:
  kernel: [[2, 2], [3, 2]]
  stride: [[2, 2], [1, 1], [2, 3]]
  # same: ceil(size / stride) outputs, with an odd row or column of padding at the end.
  pad: [[0, 0], [1, 1], same]
  # cover_all: the last window may overhang the padded input. ceil: only if it starts before the padding at the end.
  rounding: [floor, ceil, cover_all]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 3, size: [5, 8]}
    - {channels: 2, size: [6, 7]}
let:
  sides: ref.padding(size, kernel, stride, pad, 1, rounding)
where:
  - pad != "same" or rounding == "floor"
  - pad == "same" or all(p < k <= n + 2 * p for n, p, k in zip(size, pad, kernel))
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], kernel, stride, pad, 1, rounding)
  x = np.pad(x, [[0, 0], [0, 0], *padding], constant_values=-np.inf)
  y = np.max(ref.windows(x, kernel, stride), axis=(4, 5))
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  # Where ceil and cover_all differ: the last window holds only padding.
  - max_pool2d/pad=[1,1],rounding=ceil/float32
  - max_pool2d/pad=[1,1],rounding=cover_all/float32
  # Windows that hold only -inf, or only NaN.
  - max_pool2d/kernel=[1,1],stride=[1,1]/float32/inf
  - max_pool2d/kernel=[1,1],stride=[1,1]/float32/nan
  - max_pool2d/float32/nan
invalid:
  kernel_too_large:
    twin: {stride: [1, 1]}
    params: {kernel: [6, 2]}
  # 1 + (3 - 4) / 2 is 1 where division truncates.
  kernel_too_large_strided:
    twin: {size: [3, 3]}
    params: {kernel: [4, 4]}
  stride_zero:
    params: {stride: [0, 0]}
bench:
  - {batch: 8, channels: 64, size: [112, 112], kernel: [3, 3], pad: [1, 1]}
