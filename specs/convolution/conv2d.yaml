op: conv2d
summary: A 2-D cross-correlation of x with filters w (out, in / groups, height, width), plus a bias.
params:
  stride: [[1, 1], [2, 2], [1, 3]]
  pad: [[0, 0], [1, 1], [2, 1]]
  dilation: [[1, 1], [2, 2], [1, 2]]
  groups: [1, 2]
  bias: [true, false]
  # The last window may overhang the padded input, so that every element is covered.
  cover_all: [false, true]
  data_format: [NCHW, NHWC]
blocks:
  # Channels and filters are per group.
  sizes:
    - {batch: 2, channels: 3, filters: 4, size: [8, 8], kernel: [3, 3]}
    - {channels: 2, filters: 3, size: [6, 9], kernel: [2, 4]}
    - {channels: 5, filters: 1, size: [4, 5], kernel: [1, 1]}
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x:
    shape: '[batch, groups * channels, *size] if data_format == "NCHW" else [batch, *size, groups * channels]'
  w: {shape: "[groups * filters, channels, *kernel]", mixed: true}
  b: {shape: [groups * filters], when: bias}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  sides = ref.padding(x.shape[2:], w.shape[2:], stride, pad, dilation, "cover_all" if cover_all else "floor")
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *sides]), w.shape[2:], stride, dilation)
  n, _, height, width = patches.shape[:4]
  columns = np.transpose(patches, (0, 1, 4, 5, 2, 3)).reshape(n, groups, w[0].size, height * width)
  y = (w.reshape(groups, -1, w[0].size) @ columns).reshape(n, len(w), height, width)
  y = y if b is None else y + b[:, None, None]
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
bindings:
  torch: F.conv2d(x, w, b, stride, pad, dilation, groups)
