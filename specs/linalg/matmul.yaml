op: matmul
summary: The matrix product of a and b, each optionally transposed, over broadcast batch axes.
names: {aten: [bmm, mm], array_api: [matmul, linalg.matmul], onnx: MatMul}
params:
  transpose_a: [false, true]
  transpose_b: [false, true]
  # twice: a @ a, with one tensor in the framework.
  operands: [variables, constant_a, constant_b, twice]
blocks:
  sizes:
    - {batch_a: [], batch_b: [], m: 5, k: 19, n: 7}
    - {m: 4, k: 4, n: 4}
    - {m: 1, k: 6, n: 1}
    - {batch_a: [3], batch_b: [3], m: 2, k: 5, n: 4}
    - {batch_a: [2], batch_b: [2], m: 3, k: 3, n: 3}
    - {batch_a: [2, 1], batch_b: [1, 3], m: 4, k: 6, n: 5}
    - {batch_a: [2], m: 3, k: 5, n: 4}
where: operands != "twice" or (m == k == n and batch_a == batch_b)
dtypes: [floats, complex, integers]
inputs:
  a:
    shape: batch_a + ([k, m] if transpose_a else [m, k])
    constant: operands == "constant_a"
  b:
    shape: batch_b + ([n, k] if transpose_b else [k, n])
    constant: operands == "constant_b"
    same_as: {input: a, when: operands == "twice"}
reference: (a.mT if transpose_a else a) @ (b.mT if transpose_b else b)
outputs: [{overflow: wrap}]
invalid:
  inner_sizes_differ:
    inputs: {b: "b[1:]"}
