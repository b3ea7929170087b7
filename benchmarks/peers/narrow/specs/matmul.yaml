op: matmul
params: {rows: [3], columns: [67], outputs: [5]}
inputs:
  x: {shape: [rows, columns]}
  w: {shape: [columns, outputs]}
reference: x @ w
