op: ifft
summary: The inverse discrete Fourier transform along one axis, on real and imaginary parts.
names: {array_api: fft.ifft, onnx: DFT}
params:
  shape: [[3, 6], [2, 3, 7]]
  # The input is cut, or padded with zeros, to this length.
  n: [null, 4, 9]
  axis: [-1, 0]
  # Which direction is divided by n; ortho divides both by its root.
  norm: [backward, ortho, forward]
inputs:
  real: {shape: shape}
  imag: {shape: shape}
reference: |
  z = np.fft.ifft(real + 1j * imag, n, axis, norm)
  return np.real(z), np.imag(z)
identities:
  inverse_of_fft:
    params: {n: null}
    left: ops.ifft(*ops.fft(real, imag))
    right: real, imag
invalid:
  parts_differ:
    inputs: {imag: "imag[:, 1:]"}
