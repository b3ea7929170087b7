op: scaled_dot_product_attention
summary: softmax(scale q kᵀ + bias) v over the visible keys, for tensors of shape (batch, head, position, feature).
names: {onnx: Attention}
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
