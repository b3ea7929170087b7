op: fmod
summary: a less the multiple of b that lies towards zero. It has the sign of a.
names: {aten: fmod, onnx: Mod}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [3, 1, 5]}
dtypes: [floats, integers]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b, value: "np.where(b == 0, 1, b)"}
reference: np.fmod(a, b)
