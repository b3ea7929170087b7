op: rfftn
summary: fftn of a real tensor, without the negative frequencies of the last of the axes.
names: {aten: _fft_r2c, array_api: fft.rfftn}
params:
  # The lengths along the axes, to which x is cut or padded.
  s: [null, [3, 8]]
  axes: [[-2, -1], [2, 0]]
  norm: [backward, ortho, forward]
  shape: [[3, 4, 6]]
where: min(shape) > 1
dtypes: [float64, float32]
inputs:
  x: {shape: shape}
reference: np.fft.rfftn(x, s, axes, norm)
