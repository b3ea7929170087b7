op: layer_norm
summary: x standardised over the axes from `axis` to the last, then scaled by w and shifted by b.
names: {aten: [native_layer_norm, native_layer_norm_backward], onnx: LayerNormalization}
params:
  axis: [-1, 1]
  eps: [1e-5, 0.1]
  affine: [true, false]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  w: {shape: "shape[axis:]", when: affine}
  b: {shape: "shape[axis:]", when: affine}
reference: |
  axes = tuple(range(x.ndim))[axis:]
  centred = x - np.mean(x, axes, keepdims=True)
  y = centred / np.sqrt(np.mean(centred**2, axes, keepdims=True) + eps)
  return y * w + b if affine else y
