channels-first-blocks-come-in-another-order:
  kind: convention
  cause: >-
    With channels_first, depth_to_space takes the place in the block to vary fastest along the channels. On TensorFlow,
    and with channels_last on every engine, it varies slowest.
  versions: "==3.16.*"
  match:
    - {op: pixel_shuffle, variant: channels_first, not_variant: accumulate}
    - {op: pixel_shuffle, variant: channels_first, non_finite: false, where: "np.isclose(actual.sum(), expected.sum(), 0, 0.01)"}
  symptom: {max_error: 2.5, non_finite: true, where: "np.allclose(np.sort(actual, None), np.sort(expected, None), 0.02, 0.02, True)"}
  example: pixel_shuffle/float32
  finding: {input: "channels 0 to 7 of one pixel, block 2: the first output channel", actual: "[[0, 1], [2, 3]]", right: "[[0, 2], [4, 6]], as on TensorFlow"}

cosine-similarity-squares-in-half:
  kind: accuracy
  cause: >-
    The loss normalises by a sum of squares that is held in float16. Once that overflows the result is 0, and its
    derivatives may be NaN.
  versions: "==3.16.*"
  match:
    - op: cosine_similarity
      check: forward
      dtype: float16
      regime: [pm1e3, spread, periodic]
      non_finite: false
      where: (actual == 0) & (np.maximum(np.sum(a * a, axis), np.sum(b * b, axis)) > limits.largest)
    - {op: cosine_similarity, check: [backward, double_backward, jvp], dtype: float16, regime: [pm1e3, spread]}
  symptom: {non_finite: true, max_error: 1, where: (actual == 0) | ~np.isfinite(actual)}
  example: cosine_similarity/float16/pm1e3
  finding: {input: "[300, 400] with itself, float16", actual: "0", right: "1"}

istft-ignores-nola:
  kind: convention
  cause: Where istft does not call its engine's own, or calls SciPy's, an overlap-added window of zero is not refused.
  versions: "==3.16.*"
  match: {op: istft, check: invalid, variant: [nola_hann_uncentred, nola_short_window_uncentred, nola_hop_beyond_window]}
  symptom: {accepted: true}
  example: istft/float32
  finding: {input: "an uncentred hann window of 16, hop 8", actual: "a signal", right: "an error"}

own-istft-divides-by-steady-state-envelope:
  kind: convention
  cause: >-
    Unless the frames are centred and as long as the transform, istft does not call PyTorch's. It divides by the
    overlap-added squared window of an endless signal, so the ends come out too small.
  versions: "==3.16.*"
  match:
    - op: istft
      check: [forward, jvp]
      where: (actual * expected > 0) & (abs(actual) < abs(expected))
      when: &own >-
        not (center and window_size == fft_size) and not np.allclose(
        envelope, [np.sum(taper[(margin + i) % hop :: hop] ** 2) for i in range(len(envelope))], 1e-12, 0)
    - {op: istft, check: [backward, double_backward], when: *own}
    - {op: stft, check: identity, when: *own}
  symptom: {max_error: 1.5, where: not center or abs(actual - expected) < 0.9 * np.nanmax(abs(expected))}
  example: istft/center=false,hop=4,length=19,window=hamming/float32
  finding: {input: "the first sample; uncentred hamming window of 16, hop 4", actual: "0.4% of it", right: "all of it"}

own-istft-refuses-few-frames:
  kind: bug
  cause: The engine's own overlap-add raises where the frames' hops add up to less than one frame.
  versions: "==3.16.*"
  match:
    - {op: istft, when: "frames * hop < fft_size and not (center and window_size == fft_size)"}
    - {op: stft, check: identity, when: ((span - fft_size) // hop + 1) * hop < fft_size}
  symptom: {exception: "`sequence_stride` must equal or greater"}
  example: istft/hop=3,window_size=8/float32
  finding: {input: "5 frames of 16, hop 3", actual: "ValueError", right: "the signal"}

top-k-beyond-the-axis:
  kind: convention
  cause: top_k slices the sorted axis, so a k past its length gives all of it.
  versions: "==3.16.*"
  match: {op: top_k, check: invalid, variant: k_too_large}
  symptom: {accepted: true}
  example: top_k/float32
  finding: {input: "k = 3 of 2 values", actual: "both values", right: "an error"}

count-nonzero-transposes-its-result:
  kind: bug
  cause: On this engine count_nonzero reverses the axes of its result.
  versions: "==3.16.*"
  match: {op: count_nonzero, check: forward, when: "axis is not None and len(shape) - np.size(axis) > 1"}
  symptom: {shape: true, max_error: 3, where: actual == expected.T}
  example: count_nonzero/shape=[2,3,4]/float32
  finding: {input: "ones of shape (2, 3, 4), along the last axis", actual: "shape (3, 2)", right: "shape (2, 3)"}

label-smoothing-goes-through-logsumexp:
  kind: accuracy
  cause: >-
    The smoothed part of the sparse loss takes PyTorch's logsumexp, whose gradient is exp(x - y). At large x the logarithm
    of the sum is rounded out of y, so the weights of equal values no longer add up to 1.
  versions: "==3.16.*"
  match:
    - {op: cross_entropy, check: backward, dtype: float16, regime: spread, when: label_smoothing > 0, where: "x >= x.max(-1, keepdims=True) - 16"}
    - {op: cross_entropy, check: double_backward, dtype: float16, regime: spread, when: label_smoothing > 0}
  symptom: {max_error: 15}
  example: cross_entropy/batch=3,classes=67,ignore_index=0,label_smoothing=0.2,reduction=sum/float16/spread
  finding: {input: "backward on the case below, at x[2, 16]", actual: "0.3925781", right: "0.2166395"}
