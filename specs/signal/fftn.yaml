op: fftn
summary: The discrete Fourier transform over several axes.
names: {array_api: fft.fftn}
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
reference: np.fft.fftn(x, s, axes, norm)
