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
