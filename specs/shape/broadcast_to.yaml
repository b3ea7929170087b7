op: broadcast_to
summary: x, repeated along its axes of length 1 and along new first axes.
names: {aten: expand, array_api: [broadcast_arrays, broadcast_to], onnx: Expand}
blocks:
  sizes:
    - {shape: [3, 1, 5], new_shape: [2, 3, 4, 5]}
    - {shape: [1], new_shape: [67]}
    - {shape: [], new_shape: [3, 7]}
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.broadcast_to(x, new_shape)
