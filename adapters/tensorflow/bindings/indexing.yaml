embedding: tf.nn.embedding_lookup(w, indices)
gather: tf.gather(x, indices, axis=axis)

get_item:
  forward: x[key]
  unsupported:
    - {when: '"list" in index', error: "Only integers, slices", reason: a subscript takes no lists}

scatter_add: |
  swap = lambda t: tf.experimental.numpy.swapaxes(t, 0, axis)
  return swap(tf.tensor_scatter_nd_add(swap(x), indices[:, None], swap(updates)))
