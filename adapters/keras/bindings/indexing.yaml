embedding:
  forward: call_layer(keras.layers.Embedding(*w.shape), [w], indices)
  unsupported:
    - {dtypes: integers, reason: the layer holds its table in floats}
gather: keras.ops.take(x, indices, axis)

get_item:
  forward: keras.ops.get_item(x, key)
  unsupported:
    - {when: '"list" in index', error: "Only integers, slices", reason: a subscript takes no lists}

scatter_add:
  forward: |
    swap = lambda t: keras.ops.swapaxes(t, 0, axis)
    return swap(keras.ops.scatter_update(swap(x), indices[:, None], swap(updates), reduction="add"))
  unsupported:
    - {error: unexpected keyword argument 'reduction', reason: this Keras's scatter_update cannot add}

take_along_axis: keras.ops.take_along_axis(x, indices, axis)

index_put:
  forward: keras.ops.scatter_update(x, indices, updates)
  unsupported:
    - {when: reduction != "none", reason: the binding only sets}

slice_scatter:
  forward: keras.ops.slice_update(x, [start * (a == axis) for a in range(x.ndim)], updates)
  unsupported:
    - {when: stop is None or step != 1, reason: it takes a dense block}

masked_fill: keras.ops.where(mask, value, x)
