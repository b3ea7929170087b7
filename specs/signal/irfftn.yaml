op: irfftn
summary: The inverse of rfftn. Along the last of the axes, the result has 2 (bins - 1) elements unless `s` says otherwise.
names: {aten: _fft_c2r, array_api: fft.irfftn}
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
reference: np.fft.irfftn(x, s, axes, norm)
