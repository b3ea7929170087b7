op: conv2d
summary: A 2-D cross-correlation of x with filters w (out, in / groups, height, width), plus a bias.
names: {aten: [convolution, convolution_backward], onnx: Conv}
params:
  stride: [[1, 1], [2, 2], [1, 3]]
  # same: ceil(size / stride) outputs, with an odd row or column of padding at the end.
  pad: [[0, 0], [2, 1], same]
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
let:
  sides: ref.padding(size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  # For frameworks that pad both sides alike: that much, and what the end needs beyond it.
  both: "[before for before, _ in sides]"
  extra: "[after - before for before, after in sides]"
where:
  - not (cover_all and pad == "same")
  - pad == "same" or all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
dtypes: [floats, complex]
inputs:
  x:
    shape: '[batch, groups * channels, *size] if data_format == "NCHW" else [batch, *size, groups * channels]'
  w: {shape: "[groups * filters, channels, *kernel]", mixed: true}
  b: {shape: [groups * filters], when: bias}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], w.shape[2:], stride, pad, dilation, "cover_all" if cover_all else "floor")
  patches = ref.windows(np.pad(x, [[0, 0], [0, 0], *padding]), w.shape[2:], stride, dilation)
  n, _, height, width = patches.shape[:4]
  columns = np.transpose(patches, (0, 1, 4, 5, 2, 3)).reshape(n, groups, w[0].size, height * width)
  y = (w.reshape(groups, -1, w[0].size) @ columns).reshape(n, len(w), height, width)
  y = y if b is None else y + b[:, None, None]
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
grids:
  # The two grids of Chainer's test_convolution_2d.py. Its inputs are stepped; before version 7 they were Fortran.
  - rows: &upstream [{filters: 2, size: [4, 3], stride: [2, 2], pad: [1, 1]}]
    params: {cover_all: [false, true], groups: [1, 2], bias: [true, false]}
    layouts: [c, stepped, fortran]
  - rows: *upstream
    params: {groups: [1, 2], bias: [true, false]}
    dtypes: [float16, float32, float64]
    mixed: {w: [float16, float32, float64]}
    layouts: [stepped, fortran]
cases:
  - conv2d/bias=false,pad=same/float32
invalid:
  kernel_too_large:
    inputs: {x: "x[:, :, :2]"}
  # 1 + (3 - 4) / 2 is 1 where division truncates.
  kernel_too_large_strided:
    twin: {kernel: [4, 4], stride: [2, 2]}
    inputs: {x: "x[:, :, :3, :3]"}
  stride_zero:
    params: {stride: [0, 0]}
  dilation_zero:
    params: {dilation: [0, 0]}
  channels_differ:
    inputs: {w: "w[:, 1:]"}
bench:
  - {batch: 8, channels: 64, filters: 64, size: [56, 56], pad: [1, 1]}
