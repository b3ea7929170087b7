nonzero: keras.ops.stack(keras.ops.unstack(keras.ops.nonzero(x)), -1)

searchsorted:
  forward: keras.ops.searchsorted(x, values, side)
  unsupported:
    - {when: len(shape) != 1, reason: it takes a vector of values}
