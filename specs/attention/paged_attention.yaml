op: paged_attention
summary: "One step of decoding: a query for each sequence attends to keys and values that lie in pages of a shared cache."
description: |
  q is (sequences, heads * group, features). The caches are (pages, page_size, heads, features). Token t of sequence i is row
  t % page_size of page table[i, t // page_size], and the sequence has lengths[i] tokens. No page is used twice.
  Rows past a sequence's length, and pages that none uses, hold other values that must not count. It is for inference, with no derivative.
  Each head of k and v serves `group` neighbouring heads of q. The scores are q·k times `scale`, which is 1 / sqrt(features) if it is null.
params:
  group: [2, 1]
  scale: [null, 0.9]
  sequences: [3]
  # The width of the table.
  most_pages: [3]
  page_size: [4]
  heads: [2]
  features: [6]
let:
  pages: sequences * most_pages + 2
helpers: [attending.py]
inputs:
  q: {shape: [sequences, heads * group, features], constant: true}
  k_cache: {shape: [pages, page_size, heads, features], constant: true}
  v_cache: {shape: [pages, page_size, heads, features], constant: true}
  table:
    shape: [pages]
    dtype: int32
    value: "np.argsort(table)[: sequences * most_pages].reshape(sequences, most_pages)"
  lengths: {shape: [sequences], dtype: int32, range: [1, most_pages * page_size]}
reference: |
  rows = lambda cache, i: cache[table[i]].reshape(-1, *cache.shape[2:])[: lengths[i]]
  return np.concatenate([attending.attend(q[i : i + 1], rows(k_cache, i), rows(v_cache, i), True, scale) for i in range(len(q))])
grids:
  - dtypes: [bfloat16]
    rows:
      - {sequences: 4, most_pages: 128, page_size: 16, heads: 4, group: 4, features: 128}
