op: top_k
summary: The k largest or smallest elements along the last axis, most extreme first, and their indices. NaN counts as the largest.
params:
  k: [3, 1, 5]
  largest: [true, false]
  shape: [[3, 19], [2, 3, 4, 5]]
where: k <= shape[-1]
inputs:
  x: {shape: shape}
reference: |
  ascending = np.argsort(x, -1)
  indices = (ascending[..., ::-1] if largest else ascending)[..., :k]
  return np.take_along_axis(x, indices, -1), indices
invalid:
  k_too_large:
    params: {k: 20}
bindings:
  torch: tuple(torch.topk(x, k, -1, largest))
  tensorflow:
    forward: tuple(tf.math.top_k(x, k))
    unsupported: &largest_only
      - {when: not largest, reason: it finds only the largest}
  keras: {forward: "tuple(keras.ops.top_k(x, k))", unsupported: *largest_only}
  jax: {forward: "tuple(jax.lax.top_k(x, k))", unsupported: *largest_only}
  nnabla:
    forward: F.top_k_data(x, k, base_axis=x.ndim - 1, largest=largest, with_index=True, n_outputs=2)
    unsupported:
      - reason: nn.grad has only a stub for it, with an outdated signature
        checks: [backward, double_backward]
        error: top_k_data_backward\(\) got an unexpected keyword argument
