scaled_dot_product_attention:
  forward: |
    q, k, v = (t.swapaxes(1, 2) for t in (q, k, v))
    y = jax.nn.dot_product_attention(q, k, v, bias, mask, scale=scale, is_causal=masking == "causal")
    return y.swapaxes(1, 2)
  unsupported:
    - {dtypes: [float16], error: "'F16_F16_F32' is not supported by dot_general on CPU", reason: the CPU lacks the precision that it asks for}
