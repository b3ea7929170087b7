op: reshape
summary: The same elements, in row-major order, under a new shape. One length may be -1, for what is left.
names: {aten: view, array_api: reshape, onnx: Reshape}
blocks:
  sizes:
    - {shape: [2, 3, 4, 5], new_shape: [2, -1, 3]}
    - {shape: [4, 6], new_shape: [3, 2, 1, 4]}
    - {shape: [3, 67], new_shape: [-1]}
dtypes: [floats, complex, float8, integers, bool]
inputs:
  x: {shape: shape}
reference: np.reshape(x, new_shape)
invalid:
  sizes_differ:
    params: {new_shape: [7, 17]}
  remainder:
    params: {new_shape: [7, -1]}
