fft:
  forward: |
    z = tf.signal.fft(tf.complex(real, imag))
    return tf.math.real(z), tf.math.imag(z)
  unsupported:
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

ifft:
  forward: |
    z = tf.signal.ifft(tf.complex(real, imag))
    return tf.math.real(z), tf.math.imag(z)
  unsupported:
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

irfft:
  forward: tf.signal.irfft(tf.complex(real, imag), None if n is None else [n])
  unsupported:
    - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

istft:
  forward: |
    named = {"hann": tf.signal.hann_window, "hamming": tf.signal.hamming_window, "rectangular": tf.ones}[window]
    spare = fft_size - window_size
    centred = lambda _, dtype: tf.pad(named(window_size, dtype=dtype), [[spare // 2, spare - spare // 2]])
    z = tf.linalg.matrix_transpose(tf.complex(real, imag))
    x = tf.signal.inverse_stft(z, fft_size, hop, fft_size, tf.signal.inverse_stft_window_fn(hop, centred))
    return x[:, margin : x.shape[1] - margin if length is None else margin + length]
  unsupported:
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}
  variants:
    own_envelope:
      composed: true
      forward: |
        z = tf.linalg.matrix_transpose(tf.complex(real, imag))
        x = tf.signal.inverse_stft(z, fft_size, hop, fft_size, lambda _, dtype: tf.constant(taper, dtype))
        return x[:, margin : margin + len(envelope)] / tf.constant(envelope, x.dtype)
      unsupported:
        - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}
        - {checks: [invalid], reason: "the division is this binding's own, so TensorFlow has nothing to refuse"}

rfft:
  forward: |
    z = tf.signal.rfft(x, None if n is None else [n])
    return tf.math.real(z), tf.math.imag(z)
  unsupported:
    - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
    - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}

stft:
  forward: |
    named = {"hann": tf.signal.hann_window, "hamming": tf.signal.hamming_window, "rectangular": tf.ones}[window]
    spare = fft_size - window_size
    centred = lambda _, dtype: tf.pad(named(window_size, dtype=dtype), [[spare // 2, spare - spare // 2]])
    z = tf.signal.stft(tf.pad(x, [[0, 0], [margin, margin]], pad_mode), fft_size, hop, fft_size, centred)
    return tf.linalg.matrix_transpose(tf.math.real(z)), tf.linalg.matrix_transpose(tf.math.imag(z))
  unsupported:
    - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}

stft_adjoint:
  composed: true
  forward: |
    x, weights = tf.zeros([real.shape[0], samples], real.dtype), lambda _, dtype: tf.constant(taper, dtype)
    with tf.GradientTape() as tape:
        tape.watch(x)
        z = tf.signal.stft(tf.pad(x, [[0, 0], [margin, margin]], pad_mode), fft_size, hop, fft_size, weights)
    return tape.gradient(z, x, tf.linalg.matrix_transpose(tf.complex(real, imag)))
  unsupported:
    - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}

fftn:
  forward: tf.signal.fft2d(x)
  unsupported:
    - {when: "s or axes != [-2, -1] or norm != \"backward\"", reason: "it takes the last two axes whole, and has no norm"}

ifftn:
  forward: tf.signal.ifft2d(x)
  unsupported:
    - {when: "s or axes != [-2, -1] or norm != \"backward\"", reason: "it takes the last two axes whole, and has no norm"}

rfftn:
  forward: tf.signal.rfft2d(x)
  unsupported:
    - {when: "s or axes != [-2, -1] or norm != \"backward\"", reason: "it takes the last two axes whole, and has no norm"}

irfftn:
  forward: tf.signal.irfft2d(x)
  unsupported:
    - {when: "s or axes != [-2, -1] or norm != \"backward\"", reason: "it takes the last two axes whole, and has no norm"}

fftshift: tf.signal.fftshift(x, axes)
ifftshift: tf.signal.ifftshift(x, axes)

cosine_window:
  forward: getattr(tf.signal, window + "_window")(size, periodic, one.dtype)
  unsupported:
    - {when: window == "blackman", reason: it has no Blackman window}
