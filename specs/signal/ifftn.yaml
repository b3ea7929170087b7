op: ifftn
summary: The inverse of fftn.
names: {array_api: fft.ifftn}
params:
  # The lengths along the axes, to which x is cut or padded.
  s: [null, [3, 8]]
  axes: [[-2, -1], [2, 0]]
  norm: [backward, ortho, forward]
  shape: [[3, 4, 6]]
where: min(shape) > 1
dtypes: [complex]
inputs:
  x: {shape: shape}
reference: np.fft.ifftn(x, s, axes, norm)
