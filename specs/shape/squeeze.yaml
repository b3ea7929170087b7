op: squeeze
summary: x without an axis of length 1, or without all of them if `axis` is null.
names: {aten: squeeze, array_api: squeeze, onnx: Squeeze}
params:
  axis: [1, -2, null]
  shape: [[3, 1, 1, 7], [1, 1, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.squeeze(x, axis)
invalid:
  axis_out_of_range:
    params: {axis: 4}
