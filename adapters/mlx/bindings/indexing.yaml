embedding: |
  layer = nn.Embedding(1, 1)
  layer.weight = w
  return layer(indices)

gather: mx.take(x, indices, axis)
get_item: x[key]
scatter_add: x.at[(slice(None),) * (axis % x.ndim) + (indices,)].add(updates)
