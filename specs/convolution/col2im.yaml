op: col2im
summary: The adjoint of im2col. Each pixel of x is a window (channel, row, column), added into an image of the given size.
names: {aten: col2im, onnx: Col2Im}
params:
  size: [[6, 6], [4, 7]]
  kernel: [[3, 3], [2, 3]]
  stride: [[1, 1], [2, 2], [1, 3]]
  pad: [[0, 0], [2, 1]]
  dilation: [[1, 1], [1, 2]]
  # The last window may overhang the padded image, so that every element is covered.
  cover_all: [false, true]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 2}
let:
  sides: ref.padding(size, kernel, stride, pad, dilation, "cover_all" if cover_all else "floor")
  padded: "[n + sum(p) for n, p in zip(size, sides)]"
  positions: "[(n - d * (k - 1) - 1) // s + 1 for n, d, k, s in zip(padded, dilation, kernel, stride)]"
  depth: channels * kernel[0] * kernel[1]
where: all(n + 2 * p > d * (k - 1) for n, p, d, k in zip(size, pad, dilation, kernel))
inputs:
  x: {shape: '[batch, depth, *positions] if data_format == "NCHW" else [batch, *positions, depth]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  patches = np.transpose(x.reshape(len(x), -1, *kernel, *x.shape[2:]), (0, 1, 4, 5, 2, 3))
  y = ref.overlap_add(patches, padded, stride, dilation)[:, :, pad[0] : pad[0] + size[0], pad[1] : pad[1] + size[1]]
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
invalid:
  too_few_positions:
    twin: {kernel: [2, 3]}
    inputs: {x: "x[:, :, 1:]"}
  channels_differ:
    twin: {kernel: [2, 3]}
    inputs: {x: "x[:, 1:]"}
  stride_zero:
    twin: {kernel: [2, 3]}
    params: {stride: [0, 0]}
identities:
  adjoint_of_im2col:
    inputs:
      image: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
    left: np.sum(ops.col2im(x) * image)
    right: np.sum(x * ops.im2col(image))
  overlap_add_is_conv_transpose2d:
    params: {cover_all: false, data_format: NCHW}
    left: ops.col2im(x)
    right: |
      unreached = [(n - d * (k - 1) - 1) % s for n, d, k, s in zip(padded, dilation, kernel, stride)]
      return ops.conv_transpose2d(x, np.eye(depth).reshape(depth, channels, *kernel), None, output_padding=unreached)
bench:
  - {batch: 8, channels: 64, size: [56, 56], pad: [1, 1]}
