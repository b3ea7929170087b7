op: fftfreq
summary: The frequency of each bin of fft, for n samples at a given spacing.
names: {array_api: fft.fftfreq}
params:
  n: [8, 7, 1]
  spacing: [1.0, 0.3]
where: n > 0
dtypes: [float64, float32]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: ((np.arange(n) + n // 2) % n - n // 2) * one / (n * spacing)
