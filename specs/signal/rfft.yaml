op: rfft
summary: The n // 2 + 1 distinct bins of a real signal's Fourier transform, as real and imaginary parts.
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
bindings:
  torch:
    forward: |
      z = torch.fft.rfft(x, n, axis, norm)
      return z.real, z.imag
    unsupported:
      - {dtypes: [float16, bfloat16], error: Unsupported dtype, reason: no FFT in this dtype}
  tensorflow:
    forward: |
      z = tf.signal.rfft(x, None if n is None else [n])
      return tf.math.real(z), tf.math.imag(z)
    unsupported: &tensorflow_gaps
      - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
      - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}
  keras:
    forward: keras.ops.rfft(x, n)
    unsupported: *tensorflow_gaps
  jax:
    forward: |
      z = jnp.fft.rfft(x, n, axis, norm)
      return z.real, z.imag
    unsupported:
      - {dtypes: [float16, bfloat16], error: RFFT input must be float32 or float64, reason: no FFT in this dtype}
