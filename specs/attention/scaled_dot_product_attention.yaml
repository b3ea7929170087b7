op: scaled_dot_product_attention
summary: softmax(scale q kᵀ + bias) v over the visible keys, for tensors of shape (batch, head, position, feature).
params:
  # causal: query i sees keys 0 to i. boolean: it sees those where `mask` is true. additive: `bias` joins the scores.
  masking: [none, causal, boolean, additive]
  # Neighbouring query heads that share one head of k and v.
  group: [1, 2]
  # null is 1 / sqrt(features).
  scale: [null, 0.9]
blocks:
  sizes:
    - {batch: 2, heads: 2, queries: 3, keys: 5, features: 6}
    - {batch: 1, queries: 4, keys: 4, features: 3}
inputs:
  q: {shape: [batch, heads * group, queries, features]}
  k: {shape: [batch, heads, keys, features]}
  v: {shape: [batch, heads, keys, features]}
  # A query that sees no key has no defined result, so each sees at least one.
  mask:
    shape: [queries, keys]
    dtype: bool
    value: np.logical_or(mask, np.arange(queries)[:, None] % keys == np.arange(keys))
    when: masking == "boolean"
  bias: {shape: [queries, keys], when: masking == "additive"}
reference: |
  k, v = np.repeat(k, group, 1), np.repeat(v, group, 1)
  scores = q @ k.mT * (q.shape[-1] ** -0.5 if scale is None else scale)
  if masking == "additive":
      scores = scores + bias
  elif masking != "none":
      scores = np.where(np.tri(*scores.shape[-2:], dtype=bool) if mask is None else mask, scores, -np.inf)
  # Softmax in the form from which fused kernels rebuild the weights in their backward pass.
  return np.exp(scores - ref.logsumexp(scores, -1, True)) @ v
cases:
  # A NaN in a key that the query does not see.
  - scaled_dot_product_attention/batch=1,features=1,heads=1,k=[1,NaN],keys=2,masking=causal,q=1,queries=1,v=1/float32/nan
bindings:
  torch:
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
  keras: |
    swap = lambda t: keras.ops.swapaxes(t, 1, 2)
    return swap(keras.ops.dot_product_attention(swap(q), swap(k), swap(v), bias, mask, scale, masking == "causal"))
  jax:
    forward: |
      q, k, v = (t.swapaxes(1, 2) for t in (q, k, v))
      y = jax.nn.dot_product_attention(q, k, v, bias, mask, scale=scale, is_causal=masking == "causal")
      return y.swapaxes(1, 2)
    unsupported:
      - {dtypes: [float16], error: "'F16_F16_F32' is not supported by dot_general on CPU", reason: the CPU lacks the precision that it asks for}
