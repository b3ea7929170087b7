op: one_hot
summary: For each index a vector with a one at that place.
names: {onnx: OneHot}
params:
  classes: [5, 1]
  axis: [-1, 0]
  shape: [[7], [2, 3]]
inputs:
  indices: {shape: shape, dtype: int64, range: [0, classes - 1]}
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: np.moveaxis((indices[..., None] == np.arange(classes)) * one, -1, axis)
