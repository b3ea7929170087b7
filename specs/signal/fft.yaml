op: fft
summary: The discrete Fourier transform along one axis, on real and imaginary parts.
names: {array_api: fft.fft, onnx: DFT}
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
  z = np.fft.fft(real + 1j * imag, n, axis, norm)
  return np.real(z), np.imag(z)
invalid:
  parts_differ:
    inputs: {imag: "imag[:, 1:]"}
