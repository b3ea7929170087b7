op: scatter_add
summary: x, with slice i of `updates` added to its slice indices[i] along an axis. Repeated indices add up.
params:
  axis: [0, 1, -1]
  shape: [[5, 7], [2, 3, 4]]
  count: [6, 1]
inputs:
  x: {shape: shape}
  indices: {shape: [count], dtype: int64, range: [0, "shape[axis] - 1"]}
  updates:
    shape: "[count if i == axis % len(shape) else n for i, n in enumerate(shape)]"
reference: |
  positions = np.take(np.arange(x.size).reshape(x.shape), indices, axis)
  return x + ref.scatter_add(updates, positions, x.shape)
invalid:
  index_too_large:
    inputs: {indices: "np.where(indices == indices.max(), len(x), indices)"}
identities:
  adjoint_of_gather:
    left: np.sum(ops.scatter_add(np.zeros(x.shape), indices, updates) * x)
    right: np.sum(updates * ops.gather(x, indices))
bindings:
  torch:
    forward: torch.index_add(x, axis, indices, updates)
    variants:
      scatter_add:
        forward: torch.scatter_add(x, axis, indices.expand_as(updates.movedim(axis, -1)).movedim(-1, axis), updates)
  tensorflow: |
    swap = lambda t: tf.experimental.numpy.swapaxes(t, 0, axis)
    return swap(tf.tensor_scatter_nd_add(swap(x), indices[:, None], swap(updates)))
  keras: |
    swap = lambda t: keras.ops.swapaxes(t, 0, axis)
    return swap(keras.ops.scatter_update(swap(x), indices[:, None], swap(updates), reduction="add"))
  jax: x.at[(slice(None),) * (axis % x.ndim) + (indices,)].add(updates)
  chainer: F.scatter_add(x, (slice(None),) * (axis % x.ndim) + (indices,), updates)
  nnabla: |
    # It wants an index for every element.
    along = [-1 if i == axis % x.ndim else 1 for i in range(x.ndim)]
    spread = F.broadcast(F.reshape(indices, along, inplace=False), updates.shape)
    return F.scatter_add(x, spread, updates, axis)
