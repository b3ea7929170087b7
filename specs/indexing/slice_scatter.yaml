op: slice_scatter
summary: x with a slice along an axis replaced, or with one position if there is no stop.
names: {aten: [select_scatter, slice_scatter]}
blocks:
  place:
    - {axis: 1, start: 1, stop: 6, step: 2, shape: [4, 7]}
    - {axis: 0, start: 2, stop: 4, step: 1}
    - {axis: 1, start: 2, stop: null, step: 1, shape: [2, 3, 4]}
let:
  key: (slice(None),) * axis + (start if stop is None else slice(start, stop, step),)
helpers: [scattering.py]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
  updates: {shape: "np.broadcast_to(0, shape)[key].shape"}
reference: scattering.scattered(x, scattering.positions(x)[key], updates)
