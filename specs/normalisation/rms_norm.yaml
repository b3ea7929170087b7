op: rms_norm
summary: x over its root mean square along the axes from `axis` to the last, then scaled by w.
names: {onnx: RMSNormalization}
params:
  axis: [-1, 1]
  eps: [1e-6, 0.1]
  affine: [true, false]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  w: {shape: "shape[axis:]", when: affine, mixed: true}
reference: |
  y = x / np.sqrt(np.mean(x**2, tuple(range(x.ndim))[axis:], keepdims=True) + eps)
  return y * w if affine else y
