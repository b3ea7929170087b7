op: geglu
summary: The tanh form of GELU of a gate, times a second input.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  gate: {shape: shape}
  up: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  return 0.5 * gate * (1 + np.tanh(np.sqrt(2 / np.pi) * (gate + 0.044715 * gate**3))) * up
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = gate.dtype
      gate, up = gate.float(), up.float()
      return (F.gelu(gate, approximate="tanh") * up).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          return F.gelu(gate, approximate="tanh") * up
