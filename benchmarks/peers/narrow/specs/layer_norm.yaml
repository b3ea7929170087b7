op: layer_norm
params: {rows: [3], columns: [67]}
inputs:
  x: {shape: [rows, columns]}
  w: {shape: [columns]}
  b: {shape: [columns]}
reference: |
  centred = x - np.mean(x, -1, keepdims=True)
  return centred / np.sqrt(np.mean(centred**2, -1, keepdims=True) + 1e-5) * w + b
