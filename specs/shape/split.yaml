op: split
summary: x, cut along an axis into a number of equal sections, or before each of a list of positions.
names: {aten: split_with_sizes, onnx: Split}
params:
  axis: [-1, 0, 1]
  sections: [[1, 3], 2]
  shape: [[4, 10], [4, 4, 2, 6]]
where: shape[axis] % sections == 0 if isinstance(sections, int) else max(sections) < shape[axis]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: tuple(np.split(x, sections, axis))
invalid:
  axis_out_of_range:
    params: {axis: 2}
