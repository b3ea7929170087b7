op: prelu
summary: x where it is positive, and w x elsewhere, with a learned slope for each channel of axis 1 or one for all.
names: {onnx: PRelu}
params:
  shared: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  w: {shape: "[1 if shared else shape[1]]"}
reference: np.where(x > 0, x, np.reshape(w, [-1] + [1] * (x.ndim - 2)) * x)
invalid:
  channels_differ:
    inputs: {w: "w[1:]"}
