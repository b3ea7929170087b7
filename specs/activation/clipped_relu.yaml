op: clipped_relu
summary: x, clipped to [0, max_value].
params:
  max_value: [1.5, 0.7, 6.0]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: np.clip(x, 0.0, max_value)
