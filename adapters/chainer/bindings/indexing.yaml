embedding: F.embed_id(indices, w)
gather: F.get_item(x, (slice(None),) * (axis % x.ndim) + (indices,))
get_item: F.get_item(x, key)
scatter_add: F.scatter_add(x, (slice(None),) * (axis % x.ndim) + (indices,), updates)
