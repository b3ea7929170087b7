op: squared_relu
summary: The square of ReLU.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  x: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return np.maximum(x, 0) ** 2
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = x.dtype
      x = x.float()
      return (F.relu(x).square()).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return F.relu(x).square()
