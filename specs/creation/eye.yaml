op: eye
summary: A matrix with ones on one diagonal.
names: {array_api: eye, onnx: EyeLike}
params:
  rows: [4, 1]
  columns: [6, 4]
  diagonal: [0, 1, -2]
dtypes: [floats, complex, integers]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: np.eye(rows, columns, diagonal, int) * one
