op: compress
summary: The slices along an axis where a mask is true.
names: {onnx: Compress}
params:
  axis: [-1, 0]
  shape: [[3, 19], [2, 3, 4]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
  mask: {shape: ["shape[axis]"], dtype: bool}
reference: np.take(x, np.flatnonzero(mask), axis)
