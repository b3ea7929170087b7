op: prod
summary: The product over some axes, or over all.
names: {aten: prod, array_api: prod, onnx: ReduceProd}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  # Short, since a long product leaves every dtype's range.
  shape: [[5, 7], [2, 3, 2, 3]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: np.prod(x, axes, keepdims=keepdims)
outputs: [{overflow: wrap}]
