op: unpack_bits
summary: The codes that pack_bits has packed.
names: {onnx: Unpack}
params:
  bits: [1, 4, 3]
  count: [19, 8]
  rows: [3]
where: 1 <= bits <= 8
dtypes: [uint8]
inputs:
  x: {shape: [rows, -(-count * bits // 8)]}
reference: |
  stream = np.unpackbits(x.astype("uint8"), -1, count * bits, bitorder="little")
  return stream.reshape(*x.shape[:-1], count, bits) @ 2 ** np.arange(bits)
outputs: [{dtype: uint8}]
