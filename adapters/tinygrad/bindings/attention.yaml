scaled_dot_product_attention:
  forward: |
    return q.scaled_dot_product_attention(
        k, v, bias if mask is None else mask, is_causal=masking == "causal", enable_gqa=group > 1
    )
  unsupported:
    - {when: scale is not None, reason: the scale is fixed}
