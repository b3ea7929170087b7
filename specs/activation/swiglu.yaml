op: swiglu
summary: silu(gate) times x, the gated unit of transformer feed-forward blocks.
params:
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  gate: {shape: shape}
reference: gate * ref.sigmoid(gate) * x
# No framework has it as one op; these are the forms that fused kernels replace.
bindings:
  torch: {forward: F.silu(gate) * x, composed: true}
  tensorflow: {forward: tf.nn.silu(gate) * x, composed: true}
  jax: {forward: jax.nn.silu(gate) * x, composed: true}
