full: tf.fill(size, tf.cast(value, one.dtype))
arange: tf.range(start, stop, step, dtype=one.dtype)
linspace: tf.linspace(start * one, stop * one, count)

eye:
  forward: tf.eye(rows, columns, dtype=one.dtype)
  unsupported:
    - {when: diagonal != 0, reason: it has only the main diagonal}

meshgrid: tuple(tf.meshgrid(a, b, indexing=indexing))
one_hot: tf.one_hot(indices, classes, axis=axis, dtype=one.dtype)
