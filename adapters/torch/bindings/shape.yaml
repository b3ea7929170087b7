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
