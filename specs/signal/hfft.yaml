op: hfft
summary: The real spectrum of a Hermitian signal, given by its first half.
names: {array_api: fft.hfft}
params:
  n: [null, 7, 12]
  axis: [-1, 0]
  norm: [backward, ortho, forward]
  shape: [[3, 6], [2, 3, 7]]
where: shape[axis] > 1
dtypes: [complex]
inputs:
  x: {shape: shape}
reference: |
  np.fft.irfft(np.conj(x), n, axis, {"backward": "forward", "forward": "backward"}.get(norm, norm))
