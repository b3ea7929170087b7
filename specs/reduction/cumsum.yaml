op: cumsum
summary: The running sum along an axis.
names: {aten: cumsum, array_api: cumulative_sum, onnx: CumSum}
params:
  axis: [-1, 0]
  # From the end of the axis toward its start.
  reverse: [false, true]
  # Each sum leaves out its own element, so that the first is 0.
  exclusive: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: |
  step = -1 if reverse else 1
  x = np.moveaxis(x, axis, 0)[::step]
  if exclusive:
      x = np.concatenate([np.zeros((1, *x.shape[1:]), int), x[:-1]])
  return np.moveaxis(np.cumsum(x, 0)[::step], 0, axis)
outputs: [{overflow: wrap}]
