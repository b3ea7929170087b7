op: deformable_conv2d
summary: conv2d whose taps each move by a learned offset (y, x), and are weighted by a mask.
names: {onnx: DeformConv}
params:
  pad: [[0, 0], [1, 1]]
  modulated: [true, false]
  batch: [2]
  channels: [2]
  filters: [3]
  size: [[4, 5]]
  kernel: [[2, 2]]
let:
  positions: "[n + 2 * p - k + 1 for n, p, k in zip(size, pad, kernel)]"
  taps: kernel[0] * kernel[1]
where: min(positions) > 0
helpers: [sampling.py]
dtypes: [float64, float32]
inputs:
  x: {shape: "[batch, channels, *size]"}
  w: {shape: "[filters, channels, *kernel]"}
  offset: {shape: "[batch, 2 * taps, *positions]", range: [-3, 3]}
  mask: {shape: "[batch, taps, *positions]", range: [0, 1], when: modulated}
reference: |
  tap_y, tap_x, y, along = np.indices((*w.shape[2:], *offset.shape[2:])).reshape(4, -1, *offset.shape[2:])
  found = []
  for n in range(len(x)):
      columns = sampling.bilinear(x[n], offset[n, ::2] + (y + tap_y - pad[0]), offset[n, 1::2] + (along + tap_x - pad[1]))
      found.append(np.einsum("fct,cthw->fhw", w.reshape(*w.shape[:2], -1), columns if mask is None else columns * mask[n]))
  return np.stack(found)
