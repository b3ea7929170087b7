op: conv_transpose2d
summary: The adjoint of conv2d in x, with filters w (in, out / groups, height, width), plus a bias.
names: {aten: convolution, onnx: ConvTranspose}
params:
  stride: [[2, 2], [1, 1], [1, 3]]
  # Cut from both sides of the output.
  pad: [[0, 0], [1, 2]]
  # Added to the end of the output: conv2d maps `stride` different sizes to the same one.
  output_padding: [[0, 0], [0, 1]]
  dilation: [[1, 1], [2, 1]]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: [4, 4], kernel: [3, 3]}
    - {channels: 2, filters: 3, size: [3, 5], kernel: [2, 4]}
where:
  - all(extra < s for extra, s in zip(output_padding, stride))
  - all((n - 1) * s + d * (k - 1) >= 2 * p for n, s, d, k, p in zip(size, stride, dilation, kernel, pad))
inputs:
  x: {shape: "[batch, groups * channels, *size]"}
  w: {shape: "[groups * channels, filters, *kernel]"}
  b: {shape: [groups * filters], when: bias}
reference: |
  columns = w.reshape(groups, -1, w[0].size).mT @ x.reshape(len(x), groups, len(w) // groups, -1)
  patches = np.transpose(columns.reshape(len(x), -1, *w.shape[2:], *x.shape[2:]), (0, 1, 4, 5, 2, 3))
  axes = zip(x.shape[2:], stride, dilation, w.shape[2:], output_padding)
  height, width = [(n - 1) * s + d * (k - 1) + 1 + extra for n, s, d, k, extra in axes]
  y = ref.overlap_add(patches, (height, width), stride, dilation)
  y = y[:, :, pad[0] : height - pad[0], pad[1] : width - pad[1]]
  return y if b is None else y + b[:, None, None]
cases:
  - conv_transpose2d/dilation=[2,1],stride=[1,1]/float32
invalid:
  stride_zero:
    params: {stride: [0, 0]}
  channels_differ:
    inputs: {w: "w[1:]"}
