concatenate: F.concat([a, b, c], axis)
flatten: F.flatten(x) if axis == 0 else F.reshape(x, (*x.shape[:axis], -1))
fliplr: F.fliplr(x)
pad: F.pad(x, widths, mode, constant_values=value) if mode == "constant" else F.pad(x, widths, mode)
repeat_vector: F.repeat(F.expand_dims(x, 1), repeats, axis=1)
reshape: F.reshape(x, tuple(new_shape))
split: F.split_axis(x, sections, axis)
squeeze: F.squeeze(x, axis)
tile: F.tile(x, tuple(repeats))
transpose: F.transpose(x, axes)
broadcast_to: F.broadcast_to(x, tuple(new_shape))
expand_dims: F.expand_dims(x, axis)
moveaxis: F.moveaxis(x, source, destination)
stack: F.stack([a, b, c], axis)
unstack: F.separate(x, axis)
diagonal: F.diagonal(x, offset, -2, -1)
as_strided:
  forward: F.as_strided(F.flatten(x) * 1, tuple(size), tuple(strides), offset)
  unsupported:
    - {checks: [double_backward], error: NotImplementedError, reason: it has no second derivative}

pad_nd:
  forward: F.pad(x, widths, mode)
  unsupported:
    - {when: mode != "constant", reason: it has no other mode}
