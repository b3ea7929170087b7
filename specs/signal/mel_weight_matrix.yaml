op: mel_weight_matrix
summary: ONNX's triangular filters on the mel scale, as (bin of rfft, band). Their corners are rounded down to whole bins.
names: {onnx: MelWeightMatrix}
blocks:
  bank:
    - {bands: 8, fft_size: 16, rate: 8192, low: 0.0, high: 4096.0}
    - {bands: 5, fft_size: 64, rate: 16000, low: 120.0, high: 7600.0}
dtypes: [float64, float32]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: |
  mel = lambda hertz: 2595 * np.log10(1 + hertz / 700)
  steps = mel(low) + np.arange(bands + 2) * (mel(high) - mel(low)) / (bands + 2)
  corners = (fft_size + 1) * 700 * (10 ** (steps / 2595) - 1) // rate
  left, centre, right, bins = corners[:-2], corners[1:-1], corners[2:], np.arange(fft_size // 2 + 1)[:, None]
  rising, falling = (bins - left) / np.maximum(centre - left, 1), (right - bins) / np.maximum(right - centre, 1)
  return np.maximum(np.where(bins == centre, 1.0, np.where(bins < centre, rising, falling)), 0.0) * one
