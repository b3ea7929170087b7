op: dequantize_packed
summary: "The weights of GGUF blocks of 32: a float16 scale, then signed bytes (q8_0), or 16 low and 16 high half bytes less 8 (q4_0)."
names: {onnx: DequantizePacked}
params:
  format: [q4_0, q8_0]
  blocks: [3]
dtypes: [float32]
inputs:
  # The mask keeps each scale finite.
  x:
    shape: '[blocks, 18 if format == "q4_0" else 34]'
    dtype: uint8
    value: np.where(np.arange(x.shape[1]) == 1, x & 0xBF, x)
reference: |
  scale, codes = (np.array(part, "uint8", order="C") for part in (x[:, :2], x[:, 2:]))
  whole = np.concatenate([codes & 15, codes >> 4], 1) - 8.0 if format == "q4_0" else codes.view("int8")
  return scale.view("<f2").astype(float) * whole
