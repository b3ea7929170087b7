op: stft_adjoint
# Only nnabla has the op. The other frameworks' bindings give it as the VJP of their stft.
summary: The adjoint of stft, not its inverse, from real and imaginary parts (batch, bin, frame) to (batch, sample).
params:
  window: [hann, hamming, rectangular]
  center: [true, false]
  pad_mode: [reflect, constant]
  # The signal's length; by default the shortest that has this many frames.
  length: [null, 35]
blocks:
  framing:
    - {window_size: 16, hop: 8, fft_size: 16}
    - {window_size: 8, hop: 4}
    - {window_size: 15, hop: 5, fft_size: 15}
  sizes:
    - {batch: 2, frames: 5}
let:
  taper: ref.window(window, window_size, fft_size)
  margin: fft_size // 2 if center else 0
  samples: length or (frames - 1) * hop + fft_size - 2 * margin
where:
  - samples >= fft_size and window_size > 0
  - (samples + 2 * margin - fft_size) // hop + 1 == frames
inputs:
  real: {shape: [batch, fft_size // 2 + 1, frames]}
  imag: {shape: [batch, fft_size // 2 + 1, frames]}
reference: |
  # Each bin counts once, and the padding folds back on the samples that it was made from.
  pieces = np.real(np.fft.ifft(real.mT + 1j * imag.mT, fft_size, norm="forward")) * taper
  n = length or (pieces.shape[1] - 1) * hop + fft_size - 2 * margin
  padded = ref.overlap_add(pieces, [n + 2 * margin], hop)
  return ref.adjoint(lambda x: np.pad(x, [[0, 0], [margin, margin]], pad_mode), (len(real), n), padded)
identities:
  adjoint_of_stft:
    inputs: {x: {shape: [batch, samples]}}
    left: np.sum(ops.stft_adjoint(real, imag) * x, axis=1)
    right: |
      re, im = ops.stft(x)
      return np.sum(real * re + imag * im, axis=(1, 2))
invalid:
  hop_zero:
    twin: {center: false}
    params: {hop: 0}
  parts_differ:
    inputs: {imag: "imag[:, :, 1:]"}
grids:
  # Those of nnabla's own tests: the frames of 160 samples, and of 128.
  - params: {window: [hann, hamming, rectangular], pad_mode: [reflect, constant]}
    rows:
      - {window_size: 16, hop: 8, fft_size: 16, center: true, frames: 21}
      - {window_size: 16, hop: 8, fft_size: 16, center: false, frames: 19}
      - {window_size: 16, hop: 4, fft_size: 16, center: true, frames: 41}
      - {window_size: 16, hop: 4, fft_size: 16, center: false, frames: 37}
      - {window_size: 16, hop: 8, fft_size: 32, center: true, frames: 21}
      - {window_size: 16, hop: 8, fft_size: 32, center: false, frames: 17}
  - params: {window: [hann, hamming, rectangular]}
    rows:
      - {window_size: 16, hop: 8, fft_size: 16, center: true, frames: 17}
      - {window_size: 16, hop: 8, fft_size: 16, center: false, frames: 15}
      - {window_size: 16, hop: 4, fft_size: 16, center: true, frames: 33}
      - {window_size: 16, hop: 4, fft_size: 16, center: false, frames: 29}
      - {window_size: 16, hop: 8, fft_size: 32, center: true, frames: 17}
      - {window_size: 16, hop: 8, fft_size: 32, center: false, frames: 13}
