op: pack_bits
summary: Codes of a few bits each, packed into bytes along the last axis, lowest bits first.
names: {onnx: Pack}
params:
  bits: [1, 4, 3]
  shape: [[3, 19], [16]]
where: 1 <= bits <= 8
dtypes: [uint8]
inputs:
  x: {shape: shape, range: [0, 2**bits - 1]}
reference: |
  stream = (x[..., None] >> np.arange(bits) & 1).reshape(*x.shape[:-1], x.shape[-1] * bits)
  return np.packbits(stream.astype(bool), -1, bitorder="little")
outputs: [{dtype: uint8}]
