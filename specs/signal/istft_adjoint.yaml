op: istft_adjoint
# Only nnabla has the op. The other frameworks' bindings give it as the VJP of their istft.
summary: The adjoint of istft, from (batch, sample) to as many frames as stft makes, as real and imaginary parts.
params:
  window: [hann, hamming, rectangular]
  center: [true, false]
blocks:
  framing:
    - {window_size: 16, hop: 8, fft_size: 16}
    - {window_size: 12, hop: 4}
    - {window_size: 15, hop: 5, fft_size: 15}
  sizes:
    - {batch: 2, samples: 40}
    - {samples: 21}
let:
  taper: ref.window(window, window_size, fft_size)
  margin: fft_size // 2 if center else 0
  frames: (samples + 2 * margin - fft_size) // hop + 1
  # The squared window, overlap-added, over the signal.
  envelope: ref.overlap_add(np.tile(taper**2, (frames, 1)), [samples + 2 * margin], hop)[margin:][:samples]
  # Whether istft gives this many samples without being told.
  on_grid: (samples + 2 * margin - fft_size) % hop == 0
where:
  - samples >= fft_size
  # NOLA: the overlap-add is nonzero.
  - np.min(envelope) > 1e-11
inputs:
  x: {shape: [batch, samples]}
reference: |
  n = x.shape[1]
  count = (n + 2 * margin - fft_size) // hop + 1
  weight = ref.overlap_add(np.tile(taper**2, (count, 1)), [n + 2 * margin], hop)[margin:][:n]
  pieces = ref.windows(np.pad(x / weight, [[0, 0], [margin, margin]]), [fft_size], hop)
  # Every bin but the constant one and Nyquist's stands for its mirror image too.
  shares = np.where(2 * np.arange(fft_size // 2 + 1) % fft_size == 0, 1, 2) / fft_size
  z = np.fft.rfft(pieces * taper) * shares
  return np.real(z).mT, np.imag(z).mT
identities:
  adjoint_of_istft:
    inputs:
      real: {shape: [batch, fft_size // 2 + 1, frames]}
      imag: {shape: [batch, fft_size // 2 + 1, frames]}
    left: |
      re, im = ops.istft_adjoint(x)
      return np.sum(re * real + im * imag, axis=(1, 2))
    right: np.sum(x * ops.istft(real, imag, length=None if on_grid else samples), axis=1)
invalid:
  nola_hann_uncentred:
    params: {center: false}
  hop_zero:
    params: {hop: 0}
grids:
  # Those of nnabla's own tests.
  - params: {window: [hann, hamming, rectangular], center: [true, false]}
    rows:
      - {window_size: 16, hop: 2, fft_size: 16, samples: 160}
      - {window_size: 16, hop: 4, fft_size: 16, samples: 160}
      - {window_size: 16, hop: 8, fft_size: 32, samples: 160}
      - {window_size: 16, hop: 2, fft_size: 16, samples: 128}
      - {window_size: 16, hop: 4, fft_size: 16, samples: 128}
      - {window_size: 16, hop: 8, fft_size: 32, samples: 128}
      - {window_size: 16, hop: 8, fft_size: 16, samples: 160}
