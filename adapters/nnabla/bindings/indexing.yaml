embedding: F.embed(indices, w)
gather: F.gather(x, indices, axis % x.ndim)

get_item:
  forward: x[key]
  unsupported:
    - when: index in ("inner_list", "parted_lists")
      error: "NotImplementedError: mixed advanced indexing"
      reason: no list after a slice

scatter_add: |
  # It wants an index for every element.
  along = [-1 if i == axis % x.ndim else 1 for i in range(x.ndim)]
  spread = F.broadcast(F.reshape(indices, along, inplace=False), updates.shape)
  return F.scatter_add(x, spread, updates, axis)

gather_nd: F.gather_nd(x, F.transpose(indices, (1, 0)))
