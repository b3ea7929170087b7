op: cosine_window
summary: "A Hann, Hamming or Blackman window: periodic, or else symmetric."
names: {onnx: [BlackmanWindow, HammingWindow, HannWindow]}
params:
  window: [hann, hamming, blackman]
  periodic: [true, false]
  size: [16, 7]
where: size > 1
dtypes: [float64, float32]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: |
  weights = {"hann": [0.5, -0.5], "hamming": [0.54, -0.46], "blackman": [0.42, -0.5, 0.08]}[window]
  angles = np.arange(size) * one * (2 * np.pi / (size if periodic else size - 1))
  return sum(weight * np.cos(k * angles) for k, weight in enumerate(weights))
