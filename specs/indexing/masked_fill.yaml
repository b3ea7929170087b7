op: masked_fill
summary: x, with a number where the mask is true. The mask has the last axes of x.
params:
  value: [-2.5, -1.0e+4]
  shape: [[3, 19], [2, 3, 4]]
inputs:
  x: {shape: shape}
  mask: {shape: "shape[1:]", dtype: bool}
reference: np.where(mask, value, x)
