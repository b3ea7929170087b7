op: flatten
summary: The axes from `axis` on, merged into one in row-major order.
names: {onnx: Flatten}
params:
  axis: [1, 0, 2]
  shape: [[2, 3, 4, 5], [3, 2, 7]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.reshape(x, (*x.shape[:axis], -1))
