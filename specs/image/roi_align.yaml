op: roi_align
summary: The mean of bilinear samples in each cell of each box (x1, y1, x2, y2), whose corners are in half pixels.
names: {onnx: RoiAlign}
params:
  output_size: [[2, 3]]
  # Samples along each side of a cell.
  samples: [2, 1]
  shape: [[2, 3, 8, 9]]
  count: [3]
fixed: [shape, samples]
helpers: [sampling.py]
dtypes: [float64, float32]
inputs:
  x: {shape: shape}
  boxes:
    shape: [count, 4]
    range: [0.5, 3.5]
    value: np.concatenate([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]], 1)
    constant: true
  images: {shape: [count], dtype: int64, range: [0, "shape[0] - 1"]}
reference: |
  rows, columns = ((np.arange(n * samples) + 0.5) / (n * samples) for n in output_size)
  found = []
  for box, image in zip(boxes, images):
      y = np.clip(box[1] - 0.5 + rows[:, None] * (box[3] - box[1]), 0, x.shape[2] - 1)
      along = np.clip(box[0] - 0.5 + columns * (box[2] - box[0]), 0, x.shape[3] - 1)
      points = sampling.bilinear(x[image], y + 0 * along, along + 0 * y)
      found.append(np.mean(points.reshape(-1, output_size[0], samples, output_size[1], samples), (2, 4)))
  return np.stack(found)
