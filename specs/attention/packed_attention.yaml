op: packed_attention
summary: Attention within each of several sequences of different lengths, which lie end to end without padding.
description: |
  q is (tokens, heads * group, features), and k and v are (tokens, heads, features). Sequence i has the tokens from starts[i] up to
  starts[i + 1]; kernels know `starts` as cu_seqlens. A query sees only its own sequence, and if `causal` only up to itself.
  Each head of k and v serves `group` neighbouring heads of q. The scores are q·k times `scale`, which is 1 / sqrt(features) if it is null.
params:
  causal: [true, false]
  group: [2, 1]
  scale: [null, 0.9]
  lengths: [[3, 1, 4], [2, 0, 5]]
  heads: [2]
  features: [6]
helpers: [attending.py]
inputs:
  q: {shape: [sum(lengths), heads * group, features]}
  k: {shape: [sum(lengths), heads, features]}
  v: {shape: [sum(lengths), heads, features]}
  starts: {dtype: int32, value: "np.cumsum([0, *lengths])"}
reference: |
  parts = [slice(start, start + n) for start, n in zip(starts, lengths) if n]
  seen = lambda n: attending.visible(n, n, "top_left" if causal else "none", None)
  return np.concatenate([attending.attend(q[at], k[at], v[at], seen(at.stop - at.start), scale) for at in parts])
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {lengths: [700, 1, 65, 258], heads: 2, group: 4, features: 128}
