op: full
summary: A tensor of one value.
names:
  aten: [fill, full, full_like, scalar_tensor]
  array_api: [full, full_like, ones, ones_like, zeros, zeros_like]
  onnx: ConstantOfShape
params:
  value: [3, 0, 1]
  size: [[3, 7], [], [2, 0]]
dtypes: [floats, complex, integers]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: np.broadcast_to(value * one, size)
