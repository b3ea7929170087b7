op: irfft
summary: The real signal that has these bins. The imaginary parts of the constant and Nyquist bins are ignored.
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
bindings:
  torch:
    forward: torch.fft.irfft(torch.complex(real, imag), n, axis, norm)
    unsupported:
      - dtypes: [float16, bfloat16]
        error: "doesn't support tensors of type|Unsupported dtype|Expected both inputs to be Half, Float or Double"
        reason: no FFT in this dtype
  tensorflow:
    forward: tf.signal.irfft(tf.complex(real, imag), None if n is None else [n])
    unsupported: &tensorflow_gaps
      - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
      - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}
  keras:
    forward: keras.ops.irfft((real, imag), n)
    unsupported: *tensorflow_gaps
  jax:
    forward: jnp.fft.irfft(jax.lax.complex(real, imag), n, axis, norm)
    unsupported:
      - {dtypes: [float16, bfloat16], error: complex does not accept dtype, reason: no complex type of this width}
