op: ifftshift
summary: The inverse of fftshift, from which it differs at odd lengths.
names: {array_api: fft.ifftshift}
params:
  axes: [[-1], [0, 1]]
  shape: [[3, 7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.roll(x, [-(x.shape[axis] // 2) for axis in axes], axes)
