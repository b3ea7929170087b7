op: swiglu
summary: silu(gate) times x, the gated unit of transformer feed-forward blocks.
names: {onnx: SwiGLU}
# No framework has it as one op. Its bindings are the forms that fused kernels replace.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  gate: {shape: shape}
reference: gate * ref.sigmoid(gate) * x
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {shape: [128, 14336]}
