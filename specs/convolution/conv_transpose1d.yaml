op: conv_transpose1d
summary: The adjoint of conv1d in x, with filters w (in, out / groups, length), plus a bias.
names: {aten: convolution, onnx: ConvTranspose}
params:
  stride: [2, 1, 3]
  # Cut from both ends of the output.
  pad: [0, 1]
  # Added to the end of the output: conv1d maps `stride` different lengths to the same one.
  output_padding: [0, 1]
  dilation: [1, 2]
  groups: [1, 2]
  bias: [true, false]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: 5, kernel: 4}
    - {channels: 2, filters: 3, size: 9, kernel: 2}
where:
  - output_padding < stride
  - (size - 1) * stride + dilation * (kernel - 1) >= 2 * pad
dtypes: [floats, complex]
inputs:
  x: {shape: [batch, groups * channels, size]}
  w: {shape: [groups * channels, filters, kernel]}
  b: {shape: [groups * filters], when: bias}
reference: |
  columns = w.reshape(groups, -1, w[0].size).mT @ x.reshape(len(x), groups, -1, x.shape[2])
  patches = columns.reshape(len(x), -1, w.shape[2], x.shape[2]).mT
  length = (x.shape[2] - 1) * stride + dilation * (w.shape[2] - 1) + 1 + output_padding
  y = ref.overlap_add(patches, [length], stride, dilation)[:, :, pad : length - pad]
  return y if b is None else y + b[:, None]
cases:
  - conv_transpose1d/dilation=2,stride=1/float32
invalid:
  stride_zero:
    params: {stride: 0}
  channels_differ:
    inputs: {w: "w[1:]"}
