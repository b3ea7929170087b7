op: istft
summary: The least-squares inverse of stft, from real and imaginary parts (batch, bin, frame) to (batch, sample).
params:
  window: [hann, hamming, rectangular]
  # Drops fft_size // 2 samples at both ends.
  center: [true, false]
  # The number of samples to give, counted from the first that is kept.
  length: [null, 19]
blocks:
  framing:
    - {window_size: 16, hop: 8, fft_size: 16}
    - {hop: 4}
    - {window_size: 8, hop: 3}
    - {window_size: 15, hop: 5, fft_size: 15}
    - {window_size: 8, fft_size: 8}
  sizes:
    - {batch: 2, frames: 5}
let:
  taper: ref.window(window, window_size, fft_size)
  margin: fft_size // 2 if center else 0
  # The squared window, overlap-added, over the samples that are kept.
  envelope: |
    span = (frames - 1) * hop + fft_size
    total = ref.overlap_add(np.tile(taper**2, (frames, 1)), [span], hop)
    return total[margin : span - margin if length is None else margin + length]
where:
  - len(envelope) >= (length or 1)
  # NOLA: the overlap-add is nonzero.
  - np.min(envelope) > 1e-11
inputs:
  real: {shape: [batch, fft_size // 2 + 1, frames]}
  imag: {shape: [batch, fft_size // 2 + 1, frames]}
reference: |
  pieces = np.fft.irfft(real.mT + 1j * imag.mT, fft_size) * taper
  span = (pieces.shape[1] - 1) * hop + fft_size
  kept = slice(margin, span - margin if length is None else margin + length)
  weight = ref.overlap_add(np.tile(taper**2, (pieces.shape[1], 1)), [span], hop)
  return ref.overlap_add(pieces, [span], hop)[:, kept] / weight[kept]
invalid:
  nola_hann_uncentred:
    params: {center: false}
  nola_short_window_uncentred:
    twin: {window: hamming, window_size: 16, hop: 8, fft_size: 32}
    params: {center: false}
  nola_hop_beyond_window:
    twin: {window: rectangular, window_size: 8, hop: 8}
    params: {window_size: 4}
  hop_zero:
    params: {hop: 0}
  parts_differ:
    inputs: {imag: "imag[:, :, 1:]"}
cases:
  - istft/hop=4/float32
  - istft/window=hamming,window_size=15,hop=5,fft_size=15/float32
grids:
  # Those of nnabla's own tests: the frames of 160 samples.
  - params: {window: [hann, hamming, rectangular]}
    rows:
      - {window_size: 16, hop: 8, fft_size: 16, center: true, frames: 21}
      - {window_size: 16, hop: 8, fft_size: 16, center: false, frames: 19}
      - {window_size: 16, hop: 4, fft_size: 16, center: true, frames: 41}
      - {window_size: 16, hop: 4, fft_size: 16, center: false, frames: 37}
      - {window_size: 16, hop: 8, fft_size: 32, center: true, frames: 21}
bench:
  - {batch: 8, frames: 313, window_size: 2048, hop: 512, fft_size: 2048}
