embedding: |
  layer = nn.Embedding(1, 1)
  layer.weight = w
  return layer(indices)

gather: mx.take(x, indices, axis)
get_item: x[key]

scatter_add:
  forward: x.at[(slice(None),) * (axis % x.ndim) + (indices,)].add(updates)
  unsupported:
    - checks: [invalid]
      variant: index_too_large
      reason: MLX checks no index, so this call would write outside its array, and a later call would crash

take_along_axis: mx.take_along_axis(x, indices, axis)
