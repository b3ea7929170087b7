concatenate: F.concatenate(a, b, c, axis=axis)
flatten: F.reshape(x, (*x.shape[:axis], -1), inplace=False)
fliplr: F.flip(x, [1])

pad:
  forward: F.pad(x, [*pad[0], *pad[1]], "repeat" if mode == "edge" else mode, value)
  unsupported:
    - {when: mode == "wrap", reason: "F.pad's modes are constant, reflect and repeat"}

repeat_vector: F.tile(F.reshape(x, (x.shape[0], 1, -1), inplace=False), [1, repeats, 1])

reshape:
  forward: F.reshape(x, new_shape)
  variants:
    copy: {forward: "F.reshape(x, new_shape, inplace=False)"}

tile: F.tile(x, repeats)
transpose: F.transpose(x, axes)
tril: F.trilu(x, diagonal, upper=False)
flip: F.flip(x, axes)
