op: stft
summary: The one-sided, unscaled short-time Fourier transform, as real and imaginary parts (batch, bin, frame).
params:
  # Periodic, and centred in the frame where it is shorter.
  window: [hann, hamming, rectangular]
  # Pads fft_size // 2 samples at both ends, by pad_mode.
  center: [true, false]
  pad_mode: [reflect, constant]
blocks:
  framing:
    - {window_size: 16, hop: 8, fft_size: 16}
    - {hop: 4}
    - {window_size: 8, hop: 3}
    - {window_size: 15, hop: 5, fft_size: 15}
  sizes:
    - {batch: 2, samples: 32}
    - {samples: 22}
let:
  taper: ref.window(window, window_size, fft_size)
  margin: fft_size // 2 if center else 0
  span: samples + 2 * margin
  # The squared window, overlap-added, over the samples that istft gives back.
  envelope: |
    count = (span - fft_size) // hop + 1
    covered = (count - 1) * hop + fft_size
    return ref.overlap_add(np.tile(taper**2, (count, 1)), [covered], hop)[margin : covered - margin]
where: samples >= fft_size
inputs:
  x: {shape: [batch, samples]}
reference: |
  frames = ref.windows(np.pad(x, [[0, 0], [margin, margin]], pad_mode), [fft_size], hop)
  z = np.fft.rfft(frames * taper)
  return np.real(z).mT, np.imag(z).mT
identities:
  inverted_by_istft:
    where: np.min(envelope) > 1e-11
    left: ops.istft(*ops.stft(x))
    right: "x[:, : len(envelope)]"
invalid:
  hop_zero:
    params: {hop: 0}
  signal_shorter_than_frame:
    twin: {center: false}
    inputs: {x: "x[:, : fft_size - 1]"}
  reflection_longer_than_signal:
    inputs: {x: "x[:, : margin - 1]"}
cases:
  - stft/hop=4,samples=22/float32
grids:
  # Those of nnabla's own tests.
  - params: {window: [hann, hamming, rectangular], center: [true, false], pad_mode: [reflect, constant]}
    rows:
      - {window_size: 16, hop: 2, fft_size: 16, samples: 160}
      - {window_size: 16, hop: 4, fft_size: 16, samples: 160}
      - {window_size: 16, hop: 8, fft_size: 32, samples: 160}
      - {window_size: 16, hop: 2, fft_size: 16, samples: 128}
      - {window_size: 16, hop: 4, fft_size: 16, samples: 128}
      - {window_size: 16, hop: 8, fft_size: 32, samples: 128}
      - {window_size: 16, hop: 8, fft_size: 16, samples: 160}
      - {window_size: 256, hop: 128, fft_size: 512, samples: 2560}
      - {window_size: 256, hop: 128, fft_size: 256, samples: 2560}
      - {window_size: 256, hop: 64, fft_size: 512, samples: 2560}
bindings:
  torch:
    forward: |
      named = {"hann": torch.hann_window, "hamming": torch.hamming_window, "rectangular": torch.ones}[window]
      weights = named(window_size, dtype=x.dtype, device=x.device)
      z = torch.stft(x, fft_size, hop, window_size, weights, center, pad_mode, return_complex=True)
      return z.real, z.imag
    unsupported:
      - {dtypes: [float16, bfloat16], error: "doesn't support tensors of type|Unsupported dtype", reason: no FFT in this dtype}
  tensorflow:
    forward: |
      named = {"hann": tf.signal.hann_window, "hamming": tf.signal.hamming_window, "rectangular": tf.ones}[window]
      spare = fft_size - window_size
      centred = lambda _, dtype: tf.pad(named(window_size, dtype=dtype), [[spare // 2, spare - spare // 2]])
      z = tf.signal.stft(tf.pad(x, [[0, 0], [margin, margin]], pad_mode), fft_size, hop, fft_size, centred)
      return tf.linalg.matrix_transpose(tf.math.real(z)), tf.linalg.matrix_transpose(tf.math.imag(z))
    unsupported:
      - {dtypes: [float16, bfloat16], error: RFFT requires tf.float32 or tf.float64, reason: no FFT in this dtype}
  keras:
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
  jax:
    forward: |
      from jax.scipy.signal import stft
      boundary = {"reflect": "even", "constant": "zeros"}[pad_mode] if center else None
      z = stft(x, window=taper, nperseg=fft_size, noverlap=fft_size - hop, boundary=boundary, padded=False)[2]
      # SciPy's convention divides by the window's sum.
      return z.real * float(taper.sum()), z.imag * float(taper.sum())
    unsupported:
      - {dtypes: [float16, bfloat16], error: RFFT input must be float32 or float64, reason: no FFT in this dtype}
  nnabla:
    forward: F.stft(x, window_size, hop, fft_size, window.replace("hann", "hanning"), center, pad_mode)
    unsupported:
      - when: fft_size % hop
        checks: [backward, double_backward, identity]
        error: FFT size needs to be a multiple of stride
        reason: nn.grad goes through istft, whose hop must divide the FFT size
