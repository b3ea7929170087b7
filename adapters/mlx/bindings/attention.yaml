scaled_dot_product_attention:
  forward: |
    given = bias if mask is None else mask
    if masking == "causal":
        # MLX's own mask aligns the last query with the last key, and the spec's the first with the first.
        given = "causal" if queries == keys else mx.tri(queries, keys, 0, mx.bool_)
    return mx.fast.scaled_dot_product_attention(q, k, v, scale=features**-0.5 if scale is None else scale, mask=given)
