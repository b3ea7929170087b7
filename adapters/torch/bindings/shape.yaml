concatenate: torch.cat([a, b, c], axis)
flatten: torch.flatten(x, axis)
fliplr: torch.fliplr(x)

pad: |
  name = {"edge": "replicate", "wrap": "circular"}.get(mode, mode)
  return F.pad(x, [*pad[1], *pad[0]], name, value)

repeat_vector: torch.repeat_interleave(x[:, None], repeats, dim=1)
reshape: torch.reshape(x, new_shape)
roll: torch.roll(x, shift, axis)
split: torch.tensor_split(x, sections, axis)
squeeze: torch.squeeze(x) if axis is None else torch.squeeze(x, axis)
tile: torch.tile(x, repeats)
transpose: torch.permute(x, axes)
tril: torch.tril(x, diagonal)
broadcast_to: x.expand(new_shape)
expand_dims: torch.unsqueeze(x, axis)
flip: torch.flip(x, axes)
moveaxis: torch.movedim(x, source, destination)
matrix_transpose: x.mT
repeat: torch.repeat_interleave(x, repeats if isinstance(repeats, int) else torch.tensor(repeats, device=x.device), axis)
stack: torch.stack([a, b, c], axis)
unstack: torch.unbind(x, axis)
triu: torch.triu(x, diagonal)
diagonal: torch.diagonal(x, offset, -2, -1)
as_strided: x.clone(memory_format=torch.contiguous_format).as_strided(size, strides, offset)

pad_nd: |
  F.pad(x, [n for sides in pad[::-1] for n in sides], {"edge": "replicate", "wrap": "circular"}.get(mode, mode))
