op: mean
summary: The arithmetic mean over some axes, or over all.
names: {aten: mean, array_api: mean, onnx: ReduceMean}
params:
  axis: [-1, 0, [0, -1], null]
  keepdims: [false, true]
  # 70,000 is a count that float16 cannot hold.
  shape: [[3, 67], [2, 3, 4, 5], [70000]]
let:
  axes: tuple(axis) if isinstance(axis, list) else axis
where: len(shape) > 1 or axis == -1
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.mean(x, axes, keepdims=keepdims)
