op: max
summary: The largest element over some axes, or over all.
names: {aten: amax, array_api: max, onnx: ReduceMax}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, integers]
inputs:
  x: {shape: shape}
reference: np.max(x, axes, keepdims=keepdims)
