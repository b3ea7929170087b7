op: depthwise_conv2d
summary: Each channel c of x cross-correlated with its own filters w[c, m], as output channel c * multiplier + m, plus a bias.
params:
  stride: [[1, 1], [2, 2], [1, 3]]
  pad: [[0, 0], [2, 1]]
  dilation: [[1, 1], [2, 2], [1, 2]]
  bias: [true, false]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 3, multiplier: 2, size: [7, 7], kernel: [3, 3]}
    - {channels: 4, multiplier: 1, size: [5, 9], kernel: [2, 4]}
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
  w: {shape: "[channels, multiplier, *kernel]"}
  b: {shape: [channels * multiplier], when: bias}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)]), w.shape[2:], stride, dilation)
  y = np.einsum("nchwuv,cmuv->ncmhw", patches, w).reshape(len(x), -1, *patches.shape[2:4])
  y = y if b is None else y + b[:, None, None]
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  - depthwise_conv2d/dilation=[2,2],stride=[2,2]/float32
invalid:
  kernel_too_large:
    inputs: {x: "x[:, :, :2]"}
  kernel_too_large_strided:
    twin: {kernel: [4, 4], stride: [2, 2]}
    inputs: {x: "x[:, :, :3, :3]"}
  stride_zero:
    params: {stride: [0, 0]}
  channels_differ:
    twin: {bias: false}
    inputs: {w: "w[1:]"}
identities:
  summed_over_channels_is_conv2d:
    params: {bias: false, data_format: NCHW}
    left: |
      y = ops.depthwise_conv2d(x, w, None)
      return np.sum(y.reshape(len(x), *w.shape[:2], *y.shape[2:]), axis=1)
    right: ops.conv2d(x, np.swapaxes(w, 0, 1), None)
bench:
  - {batch: 8, channels: 128, multiplier: 1, size: [56, 56], pad: [1, 1]}
