embedding: |
  layer = nn.Embedding(*w.shape)
  layer.weight = w
  return layer(indices)

gather: x[(slice(None),) * (axis % x.ndim) + (indices,)]
get_item: x[key]

scatter_add: |
  along = [-1 if i == axis % x.ndim else 1 for i in range(x.ndim)]
  return x.scatter_reduce(axis, indices.reshape(along).expand(updates.shape), updates, "sum")

masked_fill: x.masked_fill(mask, value)
take_along_axis: x.gather(axis, indices)
