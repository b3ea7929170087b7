op: roi_max_pool
summary: The largest value in each cell of each box of whole pixels (image, x1, y1, x2, y2), both corners included.
names: {onnx: MaxRoiPool}
params:
  output_size: [[2, 2], [1, 4]]
  shape: [[2, 3, 8, 9]]
  count: [3]
fixed: [shape]
inputs:
  x: {shape: shape}
  boxes:
    shape: [count, 5]
    dtype: int64
    range: [0, 3]
    value: np.concatenate([boxes[:, :1] % shape[0], boxes[:, 1:3], boxes[:, 1:3] + boxes[:, 3:] + 1], 1)
reference: |
  cells = lambda start, end, m: [slice(start + i * (end - start + 1) // m, start - (-(i + 1) * (end - start + 1) // m)) for i in range(m)]
  y = [
      np.max(x[image][:, rows, columns], (1, 2))
      for image, left, top, right, bottom in boxes
      for rows in cells(top, bottom, output_size[0])
      for columns in cells(left, right, output_size[1])
  ]
  return np.moveaxis(np.stack(y).reshape(len(boxes), *output_size, x.shape[1]), 3, 1)
