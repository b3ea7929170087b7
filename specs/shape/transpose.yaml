op: transpose
summary: The axes in a new order; axis i of the result is axis axes[i] of x.
names: {aten: permute, array_api: permute_dims, onnx: Transpose}
blocks:
  sizes:
    # NHWC to NCHW, and back.
    - {shape: [2, 3, 4, 5], axes: [0, 3, 1, 2]}
    - {axes: [0, 2, 3, 1]}
    - {shape: [3, 67], axes: [1, 0]}
    # With equal lengths, the inverse permutation has the right shape too.
    - {shape: [4, 4, 4], axes: [2, 0, 1]}
dtypes: [floats, complex, float8, integers, bool]
inputs:
  x: {shape: shape}
reference: np.transpose(x, axes)
invalid:
  axis_repeated:
    params: {axes: [0, 1, 1, 2]}
