op: meshgrid
summary: Two vectors, each repeated along the other one.
names: {array_api: meshgrid}
params:
  indexing: [ij, xy]
  rows: [3]
  columns: [7]
dtypes: [floats, complex, integers]
inputs:
  a: {shape: [rows]}
  b: {shape: [columns]}
reference: |
  grids = np.broadcast_to(a[:, None], (len(a), len(b))), np.broadcast_to(b, (len(a), len(b)))
  return grids if indexing == "ij" else tuple(grid.T for grid in grids)
