op: min
summary: The smallest element over some axes, or over all.
names: {aten: amin, array_api: min, onnx: ReduceMin}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.min(x, axes, keepdims=keepdims)
