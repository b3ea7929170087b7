concatenate: tf.concat([a, b, c], axis)
flatten: tf.reshape(x, [*x.shape[:axis], -1])
fliplr: tf.reverse(x, [1])

pad:
  forward: tf.pad(x, widths, mode, value)
  unsupported:
    - {when: 'mode in ("edge", "wrap")', error: Unknown padding mode|Value of argument `mode`, reason: "tf.pad's modes are constant, reflect and symmetric"}

repeat_vector: tf.repeat(x[:, None], repeats, axis=1)
reshape: tf.reshape(x, new_shape)
roll: tf.roll(x, shift, axis)

split: |
  sizes = sections if isinstance(sections, int) else [*np.diff([0, *sections]).tolist(), -1]
  return tuple(tf.split(x, sizes, axis))

squeeze: tf.squeeze(x, axis)

tile: |
  # It wants one count for each axis.
  rank = max(len(x.shape), len(repeats))
  lift = lambda lengths: [1] * (rank - len(lengths)) + list(lengths)
  return tf.tile(tf.reshape(x, lift(x.shape)), lift(repeats))

transpose: tf.transpose(x, axes)

tril:
  forward: tf.experimental.numpy.tril(x, diagonal)
  unsupported:
    - {dtypes: bool, error: Cannot convert 0 to EagerTensor, reason: it takes only numbers}
  variants:
    band_part:
      forward: tf.linalg.band_part(x, -1, min(diagonal, x.shape[-1]))
      when: diagonal >= 0

broadcast_to: tf.broadcast_to(x, new_shape)
expand_dims: tf.expand_dims(x, axis)
flip: tf.reverse(x, axes)
moveaxis: tf.experimental.numpy.moveaxis(x, source, destination)
matrix_transpose: tf.linalg.matrix_transpose(x)
repeat: tf.repeat(x, repeats, axis)
stack: tf.stack([a, b, c], axis)
unstack: tf.unstack(x, axis=axis)
triu: tf.experimental.numpy.triu(x, diagonal)
diagonal: tf.experimental.numpy.diagonal(x, offset, -2, -1)

pad_nd:
  forward: tf.pad(x, widths, mode)
  unsupported:
    - {when: "mode in (\"edge\", \"wrap\")", reason: it has no such mode}

reverse_sequence: tf.reverse_sequence(x, lengths, 1, 0)
