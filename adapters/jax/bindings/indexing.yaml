embedding: jnp.take(w, indices, axis=0)
gather: jnp.take(x, indices, axis)
get_item: x[key]
scatter_add: x.at[(slice(None),) * (axis % x.ndim) + (indices,)].add(updates)
take_along_axis: jnp.take_along_axis(x, indices, axis)

put_along_axis:
  forward: |
    key = list(np.indices(indices.shape, sparse=True))
    key[axis] = indices
    return getattr(x.at[tuple(key)], {"none": "set", "mul": "multiply"}.get(reduction, reduction))(updates)
  unsupported:
    - {when: reduction == "mean", reason: it has no mean}
    - {checks: [backward, double_backward, jvp], error: scatter_mul gradients are only implemented, reason: a product with repeated indices has no derivative}

gather_nd: x[tuple(indices.T)]

index_put:
  forward: |
    getattr(x.at[tuple(indices.T)], {"none": "set", "mul": "multiply"}.get(reduction, reduction))(updates)
  unsupported:
    - {checks: [backward, double_backward, jvp], error: scatter_mul gradients are only implemented, reason: a product with repeated indices has no derivative}

slice_scatter: x.at[key].set(updates)

cache_update:
  forward: "jax.vmap(lambda c, u, at: jax.lax.dynamic_update_slice_in_dim(c, u, at, 1))(cache, updates, starts)"
  unsupported:
    - {when: circular, reason: it does not go round}

masked_fill: jnp.where(mask, value, x)

masked_scatter:
  forward: jnp.place(x, mask, source, inplace=False)
