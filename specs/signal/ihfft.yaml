op: ihfft
summary: The inverse of hfft.
names: {array_api: fft.ihfft}
params:
  n: [null, 7, 12]
  axis: [-1, 0]
  norm: [backward, ortho, forward]
  shape: [[3, 6], [2, 3, 7]]
where: shape[axis] > 1
dtypes: [float64, float32]
inputs:
  x: {shape: shape}
reference: |
  np.conj(np.fft.rfft(x, n, axis, {"backward": "forward", "forward": "backward"}.get(norm, norm)))
