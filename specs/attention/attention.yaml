op: attention
summary: "Attention as language models use it: grouped heads, a causal mask at either corner, a sliding window and soft capping."
names: {onnx: Attention}
description: |
  q is (batch, queries, heads * group, features), and k and v are (batch, keys, heads, features). The result has the shape of q.
  Each head of k and v serves `group` neighbouring heads of q. The scores are q·k times `scale`, which is 1 / sqrt(features) if it is null.
  With a `softcap`, a score s becomes softcap * tanh(s / softcap) before the mask.
  Under `top_left`, query i stands at key i. Under `bottom_right`, the last query stands at the last key, as in decoding with a cache.
  It sees the keys up to its own, and with a `window` only the last `window` of them, its own included.
params:
  causal: [bottom_right, top_left, none]
  window: [null, 2]
  softcap: [null, 1.5]
  group: [2, 1]
  scale: [null, 0.9]
blocks:
  sizes:
    - {batch: 2, heads: 2, queries: 3, keys: 5, features: 6}
    - {batch: 1, queries: 4, keys: 4, features: 3}
fixed: [window, softcap]
where:
  - queries <= keys
  - causal != "none" or window is None
helpers: [attending.py]
inputs:
  q: {shape: [batch, queries, heads * group, features]}
  k: {shape: [batch, keys, heads, features]}
  v: {shape: [batch, keys, heads, features]}
reference: attending.attend(q, k, v, attending.visible(q.shape[1], k.shape[1], causal, window), scale, softcap)
grids:
  - dtypes: [bfloat16]
    regime: real
    rows:
      - {batch: 1, heads: 2, group: 4, queries: 1024, keys: 1024, features: 128}
      - {batch: 1, heads: 2, group: 2, queries: 256, keys: 2048, features: 256, window: 1024, softcap: 50.0}
