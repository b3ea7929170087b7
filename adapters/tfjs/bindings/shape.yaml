concatenate: tf.concat([a, b, c], axis)
flatten: tf.layers.flatten().apply(x) if axis == 1 else tf.reshape(x, [*x.shape[:axis], -1])
fliplr: tf.reverse(x, 1)

pad:
  forward: tf.pad(x, widths, value) if mode == "constant" else tf.mirrorPad(x, widths, mode)
  unsupported:
    - {when: 'mode in ("edge", "wrap")', reason: "its modes are constant, reflect and symmetric"}

repeat_vector: 'tf.layers.repeatVector({"n": repeats}).apply(x)'
reshape: tf.reshape(x, new_shape)
split: tf.split(x, sections if isinstance(sections, int) else [*np.diff([0, *sections]), -1], axis)
squeeze: tf.squeeze(x, None if axis is None else [axis])

tile: |
  # It wants one count for each axis.
  rank = max(x.rank, len(repeats))
  lift = lambda lengths: [1] * (rank - len(lengths)) + list(lengths)
  return tf.tile(tf.reshape(x, lift(x.shape)), lift(repeats))

transpose: tf.transpose(x, axes)

tril:
  forward: tf.linalg.bandPart(x, -1, min(diagonal, x.shape[-1]))
  unsupported:
    - {when: diagonal < 0, reason: its band always holds the main diagonal}
