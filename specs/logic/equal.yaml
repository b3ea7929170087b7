op: equal
summary: Whether a equals b.
names: {aten: eq, array_api: equal, onnx: Equal}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, complex, integers, bool]
inputs:
  a: {shape: shape_a}
  # Equal to a in about half of the places, which random floats never are.
  b:
    shape: shape_b
    value: np.where(np.real(b) > np.real(np.resize(a, b.shape)), np.resize(a, b.shape), b)
reference: ref.as_given(a) == ref.as_given(b)
