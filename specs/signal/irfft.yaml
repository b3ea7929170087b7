op: irfft
summary: The real signal that has these bins. The imaginary parts of the constant and Nyquist bins are ignored.
names: {aten: _fft_c2r, array_api: fft.irfft}
params:
  shape: [[3, 6], [2, 3, 7]]
  # The signal's length, by default 2 (bins - 1). The bins are cut, or padded with zeros, to n // 2 + 1.
  n: [null, 11, 4, 15]
  axis: [-1, 0]
  # Which direction is divided by n; ortho divides both by its root.
  norm: [backward, ortho, forward]
where: shape[axis] > 1
inputs:
  real: {shape: shape}
  imag: {shape: shape}
reference: np.fft.irfft(real + 1j * imag, n, axis, norm)
identities:
  inverse_of_rfft:
    inputs: {x: {shape: shape}}
    params: {n: null}
    left: ops.irfft(*ops.rfft(x), n=x.shape[axis])
    right: x
invalid:
  parts_differ:
    inputs: {imag: "imag[:, 1:]"}
