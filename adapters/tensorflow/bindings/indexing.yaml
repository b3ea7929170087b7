embedding: tf.nn.embedding_lookup(w, indices)
gather: tf.gather(x, indices, axis=axis)

get_item:
  forward: x[key]
  unsupported:
    - {when: '"list" in index', error: "Only integers, slices", reason: a subscript takes no lists}

scatter_add: |
  swap = lambda t: tf.experimental.numpy.swapaxes(t, 0, axis)
  return swap(tf.tensor_scatter_nd_add(swap(x), indices[:, None], swap(updates)))

take_along_axis: tf.experimental.numpy.take_along_axis(x, indices, axis)
gather_nd: tf.gather_nd(x, indices)

index_put:
  forward: getattr(tf, "tensor_scatter_nd_" + reduction.replace("none", "update"))(x, indices, updates)
  unsupported:
    - {when: reduction == "mul", reason: it has no product}

masked_fill: tf.where(mask, tf.cast(tf.constant(value, tf.float64), x.dtype), x)
compress: tf.boolean_mask(x, mask, axis % x.ndim)

embedding_bag:
  forward: getattr(tf.sparse, "segment_" + mode)(w, indices, np.repeat(np.arange(len(lengths)), lengths), len(lengths))
  unsupported:
    - {when: mode == "max" or weighted, reason: "it has no maximum, and no weights"}
