op: roll
summary: x, moved `shift` places towards the end of an axis; what leaves there enters at the start.
names: {array_api: roll}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
blocks:
  move:
    - {shift: 2, axis: -1}
    # Backwards, and by more than the length.
    - {shift: -7, axis: 1}
    - {shift: [1, -2], axis: [0, -1]}
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.roll(x, shift, axis)
invalid:
  axis_out_of_range:
    params: {axis: 2}
