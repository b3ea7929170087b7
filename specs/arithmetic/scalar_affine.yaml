op: scalar_affine
summary: scale x + offset, for two Python numbers.
params:
  scale: [1.5, -0.3]
  offset: [-2.0, 0.7]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: scale * x + offset
