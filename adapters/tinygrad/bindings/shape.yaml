concatenate: a.cat(b, c, dim=axis)
flatten: x.flatten(axis)
fliplr: x.flip(1)

pad: |
  name = {"edge": "replicate", "wrap": "circular"}.get(mode, mode)
  return x.pad([*pad[1], *pad[0]], name, value)

repeat_vector: x.unsqueeze(1).repeat_interleave(repeats, 1)
reshape: x.reshape(new_shape)
roll: x.roll(shift, axis)

split: |
  if isinstance(sections, int):
      return x.chunk(sections, axis)
  ends = np.minimum([0, *sections, x.shape[axis]], x.shape[axis])
  return x.split(np.diff(ends).tolist(), axis)

squeeze: x.squeeze(axis)
tile: x.repeat([1] * (x.ndim - len(repeats)) + repeats)
transpose: x.permute(axes)
tril: x.tril(diagonal)
broadcast_to: x.expand(new_shape)
expand_dims: x.unsqueeze(axis)
matrix_transpose: x.transpose(-2, -1)
stack: Tensor.stack(a, b, c, dim=axis)
triu: x.triu(diagonal)
flip: x.flip(axes)
