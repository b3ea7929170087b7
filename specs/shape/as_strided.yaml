op: as_strided
summary: The elements at some strides of x's values in C order. They may repeat.
names: {aten: as_strided}
blocks:
  view:
    - {size: [3, 4], strides: [5, 1], offset: 2, shape: [4, 6]}
    - {size: [4, 3], strides: [1, 2], offset: 0}
    - {size: [2, 5], strides: [0, 3], offset: 1}
dtypes: [floats, complex, integers]
inputs:
  x: {shape: shape}
reference: ref.gather(x, offset + np.tensordot(strides, np.indices(size), 1))
