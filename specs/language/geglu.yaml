op: geglu
summary: "gelu(gate) times x: exact, or with the tanh approximation."
names: {onnx: GeGLU}
params:
  approximate: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  gate: {shape: shape}
reference: |
  if approximate:
      return gate / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (gate + 0.044715 * gate**3))) * x
  return gate / 2 * (1 + ref.erf(gate / np.sqrt(2))) * x
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {shape: [128, 14336], approximate: true}
