op: repeat
summary: Each slice along an axis, several times in a row.
names: {array_api: repeat}
blocks:
  counts:
    - {repeats: 2, axis: -1, shape: [3, 19]}
    - {repeats: [2, 0, 3], axis: 0}
    - {repeats: 3, axis: 1, shape: [2, 3, 4]}
dtypes: [floats, complex, integers, bool]
inputs:
  x: {shape: shape}
reference: np.repeat(x, repeats, axis)
