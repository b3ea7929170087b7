op: ifft
summary: The inverse discrete Fourier transform along one axis, on real and imaginary parts.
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
bindings:
  torch:
    forward: |
      z = torch.fft.ifft(torch.complex(real, imag), n, axis, norm)
      return z.real, z.imag
    unsupported:
      - dtypes: [float16, bfloat16]
        error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
        reason: no FFT in this dtype
  tensorflow:
    forward: |
      z = tf.signal.ifft(tf.complex(real, imag))
      return tf.math.real(z), tf.math.imag(z)
    unsupported:
      - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
      - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}
  jax:
    forward: |
      z = jnp.fft.ifft(jax.lax.complex(real, imag), n, axis, norm)
      return z.real, z.imag
    unsupported:
      - {dtypes: [float16, bfloat16], error: complex does not accept dtype, reason: no complex type of this width}
  chainer:
    forward: F.ifft((real, imag))
    unsupported:
      - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
