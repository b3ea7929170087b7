concatenate: keras.layers.Concatenate(axis)([a, b, c])
flatten: keras.layers.Flatten()(x) if axis == 1 else keras.ops.reshape(x, [*x.shape[:axis], -1])
fliplr: keras.ops.flip(x, 1)

pad:
  forward: keras.ops.pad(x, widths, mode, value if mode == "constant" else None)
  unsupported:
    - {when: 'mode in ("edge", "wrap")', error: Unknown padding mode|Value of argument `mode`, reason: "tf.pad's modes are constant, reflect and symmetric"}
  variants:
    layer:
      forward: keras.layers.ZeroPadding2D(pad, "channels_first")(x)
      when: mode == "constant" and value == 0 and len(shape) == 4

repeat_vector: keras.layers.RepeatVector(repeats)(x)

reshape: |
  # The layer keeps the batch axis.
  keeps_batch = new_shape[0] == x.shape[0]
  return keras.layers.Reshape(new_shape[1:])(x) if keeps_batch else keras.ops.reshape(x, new_shape)

roll: keras.ops.roll(x, shift, axis)
split: tuple(keras.ops.split(x, sections, axis))
squeeze: keras.ops.squeeze(x, axis)
tile: keras.ops.tile(x, repeats)
transpose: keras.layers.Permute(axes[1:])(x) if axes[0] == 0 else keras.ops.transpose(x, axes)
tril: keras.ops.tril(x, diagonal)
broadcast_to: keras.ops.broadcast_to(x, new_shape)
expand_dims: keras.ops.expand_dims(x, axis)
flip: keras.ops.flip(x, axes)
moveaxis: keras.ops.moveaxis(x, source, destination)
matrix_transpose: keras.ops.swapaxes(x, -1, -2)
repeat: keras.ops.repeat(x, repeats, axis)
stack: keras.ops.stack([a, b, c], axis)
unstack: keras.ops.unstack(x, axis=axis)
triu: keras.ops.triu(x, diagonal)
diagonal: keras.ops.diagonal(x, offset, -2, -1)

pad_nd:
  forward: keras.ops.pad(x, widths, mode)
  unsupported:
    - {when: "mode in (\"edge\", \"wrap\")", reason: it has no such mode}
