op: masked_scatter
summary: x, with the first elements of source in turn where the mask is true.
names: {aten: masked_scatter}
params:
  shape: [[3, 19], [2, 3, 4]]
helpers: [scattering.py]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
  mask: {shape: shape, dtype: bool}
  source: {shape: shape}
reference: |
  places = np.flatnonzero(mask)
  return scattering.scattered(x, places, np.ravel(source)[: len(places)])
