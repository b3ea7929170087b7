op: swiglu
params: {rows: [3], columns: [67]}
inputs:
  x: {shape: [rows, columns]}
  up: {shape: [rows, columns]}
reference: x * ref.sigmoid(x) * up
