op: batch_norm
summary: Each channel of x standardised, by the batch's statistics in training and by given ones otherwise, then scaled by w and shifted by b.
names: {aten: [_native_batch_norm_legit, _native_batch_norm_legit_no_training], onnx: BatchNormalization}
params:
  training: [true, false]
  # The channel axis.
  axis: [1, -1]
  eps: [1e-5, 0.1]
  affine: [true, false]
  shape: [[2, 3, 4, 5], [9, 19]]
# One value has no variance.
where: np.prod(shape) > shape[axis]
inputs:
  x: {shape: shape}
  w: {shape: ["shape[axis]"], when: affine}
  b: {shape: ["shape[axis]"], when: affine}
  mean: {shape: ["shape[axis]"], when: not training, constant: true}
  var: {shape: ["shape[axis]"], range: [0, .inf], when: not training, constant: true}
reference: |
  x = np.moveaxis(x, axis, -1)
  others = tuple(range(x.ndim - 1))
  centred = x - (np.mean(x, others) if training else mean)
  y = centred / np.sqrt((np.mean(centred**2, others) if training else var) + eps)
  return np.moveaxis(y * w + b if affine else y, -1, axis)
