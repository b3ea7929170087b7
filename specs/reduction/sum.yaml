op: sum
summary: The sum over some axes, or over all.
names: {aten: sum, array_api: sum, onnx: ReduceSum}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: np.sum(x, axes, keepdims=keepdims)
outputs: [{overflow: wrap}]
invalid:
  axis_out_of_range:
    params: {axis: 2}
