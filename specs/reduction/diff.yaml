op: diff
summary: The n-th difference of neighbours along an axis.
names: {array_api: diff}
params:
  n: [1, 2]
  axis: [-1, 0]
  shape: [[3, 67], [4, 3, 2, 5]]
where: 0 <= n < shape[axis]
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: |
  x = np.moveaxis(x, axis, 0)
  for _ in range(n):
      x = x[1:] - x[:-1]
  return np.moveaxis(x, 0, axis)
outputs: [{overflow: wrap}]
