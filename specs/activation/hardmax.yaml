op: hardmax
summary: 1 at the largest element along an axis, and 0 elsewhere.
names: {onnx: Hardmax}
params:
  axis: [-1, 0]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape, constant: true}
reference: |
  places = np.indices(x.shape, sparse=True)[axis]
  return 1.0 * (places == np.expand_dims(np.argmax(x, axis), axis))
