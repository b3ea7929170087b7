op: bit_cast
summary: The same bits, read as a whole number of the other signedness.
names: {onnx: BitCast}
params:
  shape: [[3, 67], [2, 3, 4, 5]]
dtypes: [integers]
inputs:
  x: {shape: shape}
reference: x
outputs:
  - dtype: 'dtype[1:] if dtype[0] == "u" else "u" + dtype'
    overflow: wrap
