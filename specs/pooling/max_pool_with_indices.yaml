op: max_pool_with_indices
summary: The largest element of each window over two or three axes, and its flat index within its channel.
names: {aten: [max_pool2d_with_indices, max_pool2d_with_indices_backward, max_pool3d_with_indices]}
blocks:
  geometry:
    - {kernel: [2, 3], stride: [2, 2], shape: [2, 3, 5, 8]}
    - {kernel: [2, 2, 2], stride: [1, 2, 2], shape: [2, 2, 3, 4, 5]}
where: len(shape) == len(kernel) + 2
inputs:
  x: {shape: shape}
reference: |
  n = len(kernel)
  flat = lambda t: (windows := ref.windows(t, kernel, stride)).reshape(*windows.shape[:-n], np.prod(kernel))
  places = np.broadcast_to(np.arange(np.prod(x.shape[2:])).reshape(x.shape[2:]), x.shape)
  best = np.argmax(flat(x), -1)[..., None]
  return tuple(np.take_along_axis(flat(t), best, -1)[..., 0] for t in (x, places))
