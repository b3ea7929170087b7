op: pad_nd
summary: x with more elements at the ends of its last axis, or of its last three.
names: {aten: [reflection_pad1d, reflection_pad3d, replication_pad3d], onnx: Pad}
params:
  mode: [reflect, edge, wrap, constant]
blocks:
  sizes:
    # [before, after] for each of those axes.
    - {pad: [[2, 3]], shape: [2, 3, 9]}
    - {pad: [[1, 0], [2, 1], [0, 2]], shape: [2, 2, 3, 4, 5]}
let:
  widths: "[[0, 0]] * (len(shape) - len(pad)) + pad"
where: len(shape) == len(pad) + 2 and all(max(sides) < n for sides, n in zip(widths, shape))
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.pad(x, [[0, 0]] * (x.ndim - len(pad)) + pad, mode)
