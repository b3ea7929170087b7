op: stft
summary: The one-sided, unscaled short-time Fourier transform, as real and imaginary parts (batch, bin, frame).
names: {onnx: STFT}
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
where: samples >= fft_size and window_size > 0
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
