concatenate: mx.concatenate([a, b, c], axis)
flatten: mx.flatten(x, axis)
fliplr: mx.flip(x, 1)

pad:
  forward: mx.pad(x, widths, mode, value)
  unsupported:
    - {when: mode == "wrap", reason: it has no such mode}

repeat_vector: mx.repeat(x[:, None], repeats, 1)
reshape: mx.reshape(x, new_shape)
roll: mx.roll(x, shift, axis)
split: mx.split(x, sections, axis)
squeeze: mx.squeeze(x, axis)
tile: mx.tile(x, repeats)
transpose: mx.transpose(x, axes)
tril: mx.tril(x, diagonal)
broadcast_to: mx.broadcast_to(x, new_shape)
diagonal: mx.diagonal(x, offset, -2, -1)
expand_dims: mx.expand_dims(x, axis)
matrix_transpose: mx.swapaxes(x, -2, -1)
moveaxis: mx.moveaxis(x, source, destination)
stack: mx.stack([a, b, c], axis)
triu: mx.triu(x, diagonal)
