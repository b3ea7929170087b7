op: concatenate
summary: a, b and c, joined along an axis.
names: {aten: cat, array_api: concat, onnx: Concat}
params:
  axis: [-1, 0, 1]
  # twice: c is the very tensor a.
  operands: [variables, twice]
  shape: [[3, 7], [2, 3, 4, 5]]
let:
  # b and c differ from a in their length along the axis.
  others: "[[length if i == axis % len(shape) else n for i, n in enumerate(shape)] for length in (2, 1)]"
dtypes: [floats, complex, float8, integers, bool]
inputs:
  a: {shape: shape}
  b: {shape: "others[0]"}
  c: {shape: "others[1]", same_as: {input: a, when: operands == "twice"}}
reference: np.concatenate([a, b, c], axis)
invalid:
  other_axes_differ:
    inputs: {b: "b[1:]"}
