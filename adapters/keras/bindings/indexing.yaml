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
