op: tile
summary: x, repeated whole repeats[i] times along axis i. The shorter of `repeats` and x's shape gains leading ones.
names: {aten: repeat, array_api: tile, onnx: Tile}
params:
  repeats: [[2, 3], [2], [2, 1, 2]]
  shape: [[3, 7], [2, 3, 1, 4]]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.tile(x, repeats)
invalid:
  negative_repeats:
    params: {repeats: [2, -1]}
