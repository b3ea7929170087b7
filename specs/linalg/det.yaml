op: det
summary: The determinant of each square matrix.
names: {array_api: linalg.det, onnx: Det}
blocks:
  sizes:
    - {batch: [], n: 4}
    - {batch: [2, 3], n: 3}
where: n <= 6
dtypes: [float64, float32, complex]
inputs:
  a:
    shape: batch + [n, n]
    range: [-1.0e+4, 1.0e+4]
reference: np.linalg.det(a)
