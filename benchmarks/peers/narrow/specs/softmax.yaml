op: softmax
params: {rows: [3], columns: [67]}
inputs:
  x: {shape: [rows, columns]}
reference: ref.softmax(x)
