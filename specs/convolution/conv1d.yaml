op: conv1d
summary: A 1-D cross-correlation of x with filters w (out, in / groups, length), plus a bias.
names: {aten: [convolution, convolution_backward], onnx: Conv}
params:
  stride: [1, 2]
  pad: [0, 2]
  dilation: [1, 2]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: 10, kernel: 3}
    - {channels: 1, filters: 1, size: 21, kernel: 4}
where: size + 2 * pad > dilation * (kernel - 1)
dtypes: [floats, complex]
inputs:
  x: {shape: [batch, groups * channels, size]}
  w: {shape: [groups * filters, channels, kernel]}
  b: {shape: [groups * filters], when: bias}
reference: |
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], [pad, pad]]), w.shape[2:], stride, dilation)
  columns = patches.mT.reshape(len(x), groups, w[0].size, -1)
  y = (w.reshape(groups, -1, w[0].size) @ columns).reshape(len(x), len(w), -1)
  return y if b is None else y + b[:, None]
invalid:
  kernel_too_large:
    inputs: {x: "x[:, :, :2]"}
  stride_zero:
    params: {stride: 0}
  channels_differ:
    inputs: {w: "w[:, 1:]"}
