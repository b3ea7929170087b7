op: fftshift
summary: A spectrum rolled so that frequency 0 is in the middle.
names: {array_api: fft.fftshift}
params:
  axes: [[-1], [0, 1]]
  shape: [[3, 7], [2, 3, 4, 5]]
dtypes: [floats, complex]
inputs:
  x: {shape: shape}
reference: np.roll(x, [(x.shape[axis] // 2) for axis in axes], axes)
