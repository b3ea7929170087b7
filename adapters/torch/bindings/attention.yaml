rotary_embedding:
  forward: |
    width = 2 * cos.shape[1]
    return torch.onnx.ops.rotary_embedding(x, cos, sin, positions, interleaved=interleaved, rotary_embedding_dim=width)
  unsupported:
    - {error: module 'torch.onnx' has no attribute 'ops', reason: this PyTorch is older than the op}
    - {checks: [backward, double_backward], error: no autograd formula was registered, reason: it has no gradient}
    - {checks: [jvp], reason: "it is a helper for export, with no derivative; forward mode gives no tangent, and no error"}

scaled_dot_product_attention:
  forward: |
    return F.scaled_dot_product_attention(
        q, k, v, bias if mask is None else mask, is_causal=masking == "causal", scale=scale, enable_gqa=group > 1
    )
  variants:
    math: |
      with torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH):
          return F.scaled_dot_product_attention(
              q, k, v, bias if mask is None else mask, is_causal=masking == "causal", scale=scale, enable_gqa=group > 1
          )
