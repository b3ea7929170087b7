fft:
  forward: keras.ops.fft((real, imag))
  unsupported:
    - {when: n is not None or axis != -1 or norm != "backward", reason: "it has no n, axis or norm"}
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

irfft:
  forward: keras.ops.irfft((real, imag), n)
  unsupported:
    - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

istft:
  forward: |
    parts = keras.ops.swapaxes(real, 1, 2), keras.ops.swapaxes(imag, 1, 2)
    weights = np.ones(window_size) if window == "rectangular" else window
    return keras.ops.istft(parts, window_size, hop, fft_size, length, weights, center)
  unsupported:
    - {dtypes: [float16, bfloat16], error: components have incorrect types, reason: no complex type of this width}

rfft:
  forward: keras.ops.rfft(x, n)
  unsupported:
    - {when: axis != -1 or norm != "backward", reason: it has no axis or norm}
    - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}

stft:
  forward: |
    weights = np.ones(window_size) if window == "rectangular" else window
    return tuple(keras.ops.swapaxes(part, 1, 2) for part in keras.ops.stft(x, window_size, hop, fft_size, weights, center))
  unsupported: &keras_gaps
    - {when: center and pad_mode != "reflect", reason: keras.ops.stft pads by reflection only}
    - {dtypes: [float16, bfloat16], error: Expected `float32` or `float64`, reason: no FFT in this dtype}
  variants:
    window_array:
      when: window_size % 2
      composed: true
      forward: |
        weights = taper[(fft_size - window_size) // 2 :][:window_size]
        return tuple(keras.ops.swapaxes(part, 1, 2) for part in keras.ops.stft(x, window_size, hop, fft_size, weights, center))
      unsupported: *keras_gaps
