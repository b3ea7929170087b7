op: rfftfreq
summary: The frequency of each bin of rfft, for n samples at a given spacing.
names: {array_api: fft.rfftfreq}
params:
  n: [8, 7, 1]
  spacing: [1.0, 0.3]
where: n > 0
dtypes: [float64, float32]
inputs:
  # It gives the dtype and the device.
  one: {value: 1, constant: true}
reference: (np.arange(n // 2 + 1)) * one / (n * spacing)
