op: cumprod
summary: The running product along an axis.
names: {array_api: cumulative_prod, onnx: CumProd}
params:
  axis: [-1, 0]
  # From the end of the axis toward its start.
  reverse: [false, true]
  # Each product leaves out its own element, so that the first is 1.
  exclusive: [false, true]
  shape: [[5, 7], [2, 3, 2, 3]]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: |
  step = -1 if reverse else 1
  x = np.moveaxis(x, axis, 0)[::step]
  if exclusive:
      x = np.concatenate([np.ones((1, *x.shape[1:]), int), x[:-1]])
  return np.moveaxis(np.cumprod(x, 0)[::step], 0, axis)
outputs: [{overflow: wrap}]
