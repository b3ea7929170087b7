op: local_conv2d
summary: A 2-D cross-correlation with other filters at each position, w (out, row, column, in, height, width), plus a bias.
params:
  stride: [[1, 1], [2, 2], [1, 3]]
  bias: [true, false]
blocks:
  sizes:
    - {batch: 2, channels: 3, filters: 2, size: [5, 5], kernel: [3, 3]}
    - {channels: 2, filters: 3, size: [4, 7], kernel: [2, 3]}
let:
  positions: "[(n - k) // s + 1 for n, k, s in zip(size, kernel, stride)]"
where: min(positions) > 0
inputs:
  x: {shape: "[batch, channels, *size]"}
  w: {shape: "[filters, *positions, channels, *kernel]"}
  b: {shape: "[filters, *positions]", when: bias}
reference: |
  y = np.einsum("nchwuv,ohwcuv->nohw", ref.windows(x, w.shape[4:], stride), w)
  return y if b is None else y + b
invalid:
  too_few_positions:
    twin: {bias: false}
    inputs: {w: "w[:, :2, :2]"}
  kernel_too_large:
    inputs: {x: "x[:, :, :2]"}
  stride_zero:
    params: {stride: [0, 0]}
  channels_differ:
    inputs: {w: "w[:, :, :, 1:]"}
identities:
  equal_filters_is_conv2d:
    params: {bias: false}
    left: ops.local_conv2d(x, np.tile(w[:, :1, :1], (1, *w.shape[1:3], 1, 1, 1)), None)
    right: ops.conv2d(x, w[:, 0, 0], None)
