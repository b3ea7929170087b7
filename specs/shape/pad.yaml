op: pad
summary: Extends the last two axes with a constant, a mirror image without the edge, the edge, or the opposite side.
names: {aten: [constant_pad_nd, reflection_pad2d, replication_pad2d], onnx: Pad}
params:
  # [before, after] for each of the two axes.
  pad: [[[1, 2], [3, 0]], [[0, 0], [2, 2]]]
  shape: [[2, 3, 4, 5], [2, 3, 17]]
blocks:
  filling:
    - {mode: constant, value: 0.0}
    - {value: -1.5}
    - {mode: reflect}
    - {mode: edge}
    - {mode: wrap}
let:
  widths: "[[0, 0]] * (len(shape) - 2) + pad"
where:
  - mode in ("constant", "edge") or all(max(sides) < n for sides, n in zip(pad, shape[-2:]))
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.pad(x, [[0, 0]] * (x.ndim - 2) + pad, mode, constant_values=value)
