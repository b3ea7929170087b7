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

packed_attention:
  forward: |
    wide = lambda t: t.astype(jnp.promote_types(t.dtype, "float32"))
    def attend(queries, keys, values):
        keys, values = (jnp.repeat(wide(t), group, 1) for t in (keys, values))
        scores = jnp.einsum("qhf,khf->hqk", wide(queries), keys) * (q.shape[-1] ** -0.5 if scale is None else scale)
        seen = jnp.tri(len(keys), dtype=bool) | (not causal)
        return jnp.einsum("hqk,khf->qhf", jax.nn.softmax(jnp.where(seen, scores, -jnp.inf)), values)
    ends = [sum(lengths[: i + 1]) for i in range(len(lengths))]
    return jnp.concatenate([attend(*(t[end - n : end] for t in (q, k, v))) for end, n in zip(ends, lengths) if n]).astype(q.dtype)
  composed: true

paged_attention:
  forward: |
    wide = lambda t: t.astype(jnp.promote_types(t.dtype, "float32"))
    seen = jnp.arange(most_pages * page_size) < lengths[:, None]
    rows = lambda cache: wide(cache)[table].reshape(sequences, most_pages * page_size, heads, features)
    k, v = (jnp.repeat(jnp.where(seen[..., None, None], rows(cache), 0), group, 2) for cache in (k_cache, v_cache))
    scores = jnp.einsum("shf,sthf->sht", wide(q), k) * (features**-0.5 if scale is None else scale)
    return jnp.einsum("sht,sthf->shf", jax.nn.softmax(jnp.where(seen[:, None], scores, -jnp.inf)), v).astype(q.dtype)
  composed: true
