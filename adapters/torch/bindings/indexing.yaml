embedding: F.embedding(indices, w)
gather: torch.index_select(x, axis, indices.flatten()).unflatten(axis, indices.shape)

get_item:
  forward: x[key]
  unsupported:
    - {when: index == "negative_steps", error: step must be greater than zero, reason: no negative steps}

scatter_add:
  forward: torch.index_add(x, axis, indices, updates)
  variants:
    scatter_add:
      forward: torch.scatter_add(x, axis, indices.expand_as(updates.movedim(axis, -1)).movedim(-1, axis), updates)

take_along_axis: torch.gather(x, axis, indices)

put_along_axis: |
  if reduction in ("none", "add"):
      return (torch.scatter if reduction == "none" else torch.scatter_add)(x, axis, indices, updates)
  return torch.scatter_reduce(x, axis, indices, updates, {"mul": "prod", "max": "amax", "min": "amin"}.get(reduction, reduction))

gather_nd: x[tuple(indices.T)]

index_put:
  forward: torch.index_put(x, tuple(indices.T), updates, reduction == "add")
  unsupported:
    - {when: "reduction not in (\"none\", \"add\")", reason: it only sets and adds}

slice_scatter: torch.select_scatter(x, updates, axis, start) if stop is None else torch.slice_scatter(x, updates, axis, start, stop, step)

cache_update:
  forward: |
    rows = (starts[:, None] + torch.arange(updates.shape[2], device=cache.device)) % cache.shape[2]
    return cache.scatter(2, rows[:, None, :, None].expand_as(updates), updates)
  composed: true

masked_fill: x.masked_fill(mask, value)
masked_scatter: x.masked_scatter(mask, source)
compress: x[(slice(None),) * (axis % x.ndim) + (mask,)]
embedding_bag: F.embedding_bag(indices, w, offsets, mode=mode, per_sample_weights=weights)
