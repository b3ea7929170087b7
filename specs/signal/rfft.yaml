op: rfft
summary: The n // 2 + 1 distinct bins of a real signal's Fourier transform, as real and imaginary parts.
names: {aten: _fft_r2c, array_api: fft.rfft}
params:
  shape: [[3, 6], [2, 3, 7]]
  # The signal is cut, or padded with zeros, to this length.
  n: [null, 4, 9]
  axis: [-1, 0]
  # Which direction is divided by n; ortho divides both by its root.
  norm: [backward, ortho, forward]
inputs:
  x: {shape: shape}
reference: |
  z = np.fft.rfft(x, n, axis, norm)
  return np.real(z), np.imag(z)
invalid:
  negative_length:
    params: {n: -2}
