op: dynamic_quantize_linear
summary: x in uint8, with the scale and the zero point that map the span of x and 0 onto all 256 values.
names: {onnx: DynamicQuantizeLinear}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [float32]
inputs:
  x: {shape: shape, range: [-1.0e+4, 1.0e+4], constant: true}
reference: |
  low, high = np.minimum(np.min(x), 0.0), np.maximum(np.max(x), 0.0)
  scale = np.where(high > low, (high - low) / 255, 1.0)
  zero = np.rint(-low / scale)
  return np.rint(x / scale) + zero, scale, zero
outputs: [{dtype: uint8, overflow: saturate}, {}, {dtype: uint8, overflow: saturate}]
