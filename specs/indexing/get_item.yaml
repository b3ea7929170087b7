op: get_item
summary: x[key], by NumPy's rules, for the key that `index` names.
names: {aten: [index, select, slice], onnx: Slice}
params:
  index: [slices, steps, negative_steps, integers, new_axes, list, inner_list, paired_lists, parted_lists]
  shape: [[4, 5, 6], [3, 4, 5, 2]]
let:
  key: |
    {
        "slices": np.s_[1:3, :-1, 2:100],
        "steps": np.s_[::2, 1::3, -4::2],
        "negative_steps": np.s_[::-1, 3:0:-2],
        "integers": np.s_[-1, :, 2],
        "new_axes": np.s_[None, 1:, ..., None],
        "list": np.s_[[2, 0, 2, -1],],
        "inner_list": np.s_[:, [2, 0, 2, -1]],
        "paired_lists": np.s_[[0, 2, 0], [1, 3, 1]],
        "parted_lists": np.s_[[0, 2, 0], :, [1, 3, 1]],
    }[index]
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: x[key]
invalid:
  integer_out_of_range:
    twin: {index: integers}
    inputs: {x: "x[:, :, :2]"}
  list_out_of_range:
    twin: {index: paired_lists}
    inputs: {x: "x[:2]"}
