op: rms_norm
params: {rows: [3], columns: [67]}
inputs:
  x: {shape: [rows, columns]}
  w: {shape: [columns], mixed: true}
reference: x / np.sqrt(np.mean(x**2, -1, keepdims=True) + 1e-6) * w
