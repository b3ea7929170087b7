op: nextafter
summary: The number of the dtype that follows a on the way to b.
names: {array_api: nextafter}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
inputs:
  a: {shape: shape_a, constant: true}
  b: {shape: shape_b, constant: true}
reference: ref.next_after(a, b, dtype)
tolerance:
  reason: The result is one last place from a, which the derived tolerance would not tell from a.
  float64: {atol: 0}
  float32: {atol: 0}
  float16: {atol: 0}
  bfloat16: {atol: 0}
