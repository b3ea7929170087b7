op: tensordot
summary: The products of a and b, summed over pairs of their axes.
names: {array_api: [tensordot, linalg.tensordot]}
blocks:
  pairs:
    - {axes: [[1, 2], [0, 1]], shape_a: [3, 4, 5], shape_b: [4, 5, 2]}
    - {axes: [[2, 0], [1, 2]], shape_b: [2, 5, 3]}
    - {axes: [[], []], shape_a: [3], shape_b: [2, 4]}
dtypes: [floats, complex]
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: |
  kept = [[axis for axis in range(t.ndim) if axis not in own] for t, own in zip((a, b), axes)]
  left, right = np.transpose(a, kept[0] + axes[0]), np.transpose(b, axes[1] + kept[1])
  rows, terms, columns = left.shape[: len(kept[0])], right.shape[: len(axes[1])], right.shape[len(axes[1]) :]
  if left.shape != rows + terms:
      raise ValueError("the paired axes differ in length")
  size = lambda shape: int(np.prod(shape))
  return (left.reshape(size(rows), size(terms)) @ right.reshape(size(terms), size(columns))).reshape(rows + columns)
