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

attention:
  forward: |
    q, k, v = (t.transpose(1, 2) for t in (q, k, v))
    behind = torch.arange(q.shape[2])[:, None] + (k.shape[2] - q.shape[2]) * (causal == "bottom_right") - torch.arange(k.shape[2])
    seen = None if causal == "none" else ((behind >= 0) & (behind < (window or k.shape[2]))).to(q.device)
    if not softcap:
        return F.scaled_dot_product_attention(q, k, v, seen, scale=scale, enable_gqa=True).transpose(1, 2)
    k, v = (t.repeat_interleave(group, 1) for t in (k, v))
    scores = softcap * torch.tanh(q @ k.mT * ((q.shape[-1] ** -0.5 if scale is None else scale) / softcap))
    return ((scores if seen is None else scores.masked_fill(~seen, -np.inf)).softmax(-1) @ v).transpose(1, 2)
  composed: softcap is not None

packed_attention:
  forward: |
    owner = torch.repeat_interleave(starts.diff().long())
    seen = owner[:, None] == owner
    q, k, v = (t.transpose(0, 1) for t in (q, k, v))
    return F.scaled_dot_product_attention(q, k, v, seen.tril() if causal else seen, scale=scale, enable_gqa=True).transpose(0, 1)
  composed: true

paged_attention:
  forward: |
    k, v = (cache[table].flatten(1, 2).transpose(1, 2) for cache in (k_cache, v_cache))
    seen = torch.arange(k.shape[2], device=q.device) < lengths[:, None, None, None]
    return F.scaled_dot_product_attention(q[:, :, None], k, v, seen, scale=scale, enable_gqa=True)[:, :, 0]
  composed: true

linear_attention:
  forward: |
    outputs = []
    for t, (query, key, value) in enumerate(zip(q.unbind(1), k.unbind(1), v.unbind(1))):
        state = state * decay[:, t, :, None, None].exp() if gated else state
        value = beta[:, t, :, None] * (value - (key.unsqueeze(-2) @ state).squeeze(-2)) if delta else value
        state = torch.addcmul(state, key.unsqueeze(-1), value.unsqueeze(-2))
        outputs.append((query.unsqueeze(-2) @ state).squeeze(-2) * scale)
    return torch.stack(outputs, 1), state
  composed: true
