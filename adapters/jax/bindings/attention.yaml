scaled_dot_product_attention:
  forward: |
    q, k, v = (t.swapaxes(1, 2) for t in (q, k, v))
    y = jax.nn.dot_product_attention(q, k, v, bias, mask, scale=scale, is_causal=masking == "causal")
    return y.swapaxes(1, 2)
  unsupported:
    - {dtypes: [float16], error: "'F16_F16_F32' is not supported by dot_general on CPU", reason: the CPU lacks the precision that it asks for}

attention:
  forward: |
    # Its causal mask and its window stand at the top left corner, so the queries are padded in front.
    early = (k.shape[1] - q.shape[1]) * (causal == "bottom_right")
    q = jnp.pad(q, [(0, 0), (early, 0), (0, 0), (0, 0)])
    return jax.nn.dot_product_attention(q, k, v, scale=scale, is_causal=causal != "none", local_window_size=window and (window - 1, 0))[:, early:]
  unsupported:
    - {when: softcap, reason: it has no soft capping}
    - {dtypes: [float16], error: "'F16_F16_F32' is not supported by dot_general on CPU", reason: the CPU lacks the precision that it asks for}
