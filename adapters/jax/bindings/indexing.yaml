embedding: jnp.take(w, indices, axis=0)
gather: jnp.take(x, indices, axis)
get_item: x[key]
scatter_add: x.at[(slice(None),) * (axis % x.ndim) + (indices,)].add(updates)
