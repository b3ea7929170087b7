op: moveaxis
summary: x with one axis moved to another place.
names: {array_api: moveaxis}
params:
  source: [0, -1]
  destination: [-1, 1]
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.moveaxis(x, source, destination)
