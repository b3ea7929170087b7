op: norm
summary: The vector norm of order 1, 2 or infinity along an axis, or of all elements.
names: {array_api: linalg.vector_norm, onnx: [ReduceL1, ReduceL2]}
params:
  order: [2, 1, inf]
  axis: [-1, 0, null]
  keepdims: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
let:
  p: np.inf if order == "inf" else order
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: |
  if order == 1:
      return np.sum(np.abs(x), axis, keepdims=keepdims)
  if order == 2:
      return np.sqrt(np.sum(np.abs(x) ** 2 if np.iscomplexobj(x) else x * x, axis, keepdims=keepdims))
  return np.max(np.abs(x), axis, keepdims=keepdims)
