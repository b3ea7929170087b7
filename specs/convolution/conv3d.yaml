op: conv3d
summary: A 3-D cross-correlation of x with filters w (out, in / groups, depth, height, width), plus a bias.
names: {aten: [convolution, convolution_backward], onnx: Conv}
params:
  stride: [[1, 1, 1], [2, 1, 3]]
  pad: [[0, 0, 0], [1, 0, 2]]
  dilation: [[1, 1, 1], [1, 2, 1]]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: [3, 4, 5], kernel: [2, 2, 3]}
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x: {shape: "[batch, groups * channels, *size]"}
  w: {shape: "[groups * filters, channels, *kernel]"}
  b: {shape: [groups * filters], when: bias}
reference: |
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)]), w.shape[2:], stride, dilation)
  columns = np.transpose(patches, (0, 1, 5, 6, 7, 2, 3, 4)).reshape(len(x), groups, w[0].size, -1)
  y = (w.reshape(groups, -1, w[0].size) @ columns).reshape(len(x), len(w), *patches.shape[2:5])
  return y if b is None else y + b[:, None, None, None]
invalid:
  kernel_too_large:
    inputs: {x: "x[:, :, :1]"}
  stride_zero:
    params: {stride: [0, 0, 0]}
  channels_differ:
    inputs: {w: "w[:, 1:]"}
