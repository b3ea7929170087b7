op: group_norm
summary: x standardised within each sample and group of channels, then scaled by w and shifted by b for each channel.
names: {aten: [native_group_norm, native_group_norm_backward], onnx: GroupNormalization}
params:
  groups: [2, 1]
  # The channel axis.
  axis: [1, -1]
  eps: [1e-5, 0.1]
  affine: [true, false]
  shape: [[2, 4, 3, 6], [3, 6, 22]]
where:
  # The first axis is the batch.
  - axis % len(shape) != 0
  - shape[axis] % groups == 0
inputs:
  x: {shape: shape}
  w: {shape: ["shape[axis]"], when: affine}
  b: {shape: ["shape[axis]"], when: affine}
reference: |
  x = np.moveaxis(x, axis, 1)
  grouped = x.reshape(len(x), groups, -1)
  centred = grouped - np.mean(grouped, -1, keepdims=True)
  y = centred / np.sqrt(np.mean(centred**2, -1, keepdims=True) + eps)
  y = np.moveaxis(y.reshape(x.shape), 1, -1)
  return np.moveaxis(y * w + b if affine else y, -1, axis)
invalid:
  groups_do_not_divide_channels:
    params: {groups: 3}
