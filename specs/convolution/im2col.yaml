op: im2col
summary: An image with one pixel for each window of x, whose channels are the window's (channel, row, column).
params:
  kernel: [[3, 3], [2, 3]]
  stride: [[1, 1], [2, 2], [1, 3]]
  pad: [[0, 0], [2, 1]]
  dilation: [[1, 1], [1, 2]]
  # The last window may overhang the padded input, so that every element is covered.
  cover_all: [false, true]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 2, size: [6, 6]}
    - {channels: 3, size: [4, 7]}
let:
  sides: ref.padding(size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  overhang: "[after - before for before, after in sides]"
  positions: |
    [(n + sum(p) - d * (k - 1) - 1) // s + 1 for n, p, d, k, s in zip(size, sides, dilation, kernel, stride)]
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *padding]), kernel, stride, dilation)
  y = np.transpose(patches, (0, 1, 4, 5, 2, 3)).reshape(len(x), -1, *patches.shape[2:4])
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  # cover_all matters only with a stride.
  - im2col/cover_all=true,stride=[2,2]/float32
invalid:
  kernel_too_large:
    params: {kernel: [7, 3]}
  kernel_too_large_strided:
    twin: {size: [3, 3], stride: [2, 2]}
    params: {kernel: [4, 4]}
  stride_zero:
    params: {stride: [0, 0]}
