op: max_pool3d
summary: The largest element of each 3-D window of x. Padding is -inf.
params:
  kernel: [[2, 2, 2], [2, 3, 2]]
  stride: [[2, 2, 2], [1, 2, 3]]
  pad: [[0, 0, 0], [1, 1, 0]]
  shape: [[2, 2, 4, 5, 6]]
where: all(p < k <= n + 2 * p for n, p, k in zip(shape[2:], pad, kernel))
inputs:
  x: {shape: shape}
reference: |
  x = np.pad(x, [[0, 0], [0, 0], *zip(pad, pad)], constant_values=-np.inf)
  return np.max(ref.windows(x, kernel, stride), axis=(5, 6, 7))
invalid:
  kernel_too_large:
    twin: {stride: [1, 2, 3]}
    params: {kernel: [5, 2, 2]}
  stride_zero:
    params: {stride: [0, 0, 0]}
bindings:
  torch: F.max_pool3d(x, kernel, stride, pad)
  tensorflow: |
    x = tf.pad(tf.transpose(x, (0, 2, 3, 4, 1)), [(0, 0), *zip(pad, pad), (0, 0)], constant_values=-np.inf)
    return tf.transpose(tf.nn.max_pool3d(x, kernel, stride, "VALID"), (0, 4, 1, 2, 3))
  keras: |
    x = tf.pad(x, [(0, 0), (0, 0), *zip(pad, pad)], constant_values=-np.inf)
    return keras.layers.MaxPooling3D(kernel, stride, "valid", "channels_first")(x)
  jax: jax.lax.reduce_window(x, -np.inf, jax.lax.max, (1, 1, *kernel), (1, 1, *stride), [(0, 0), (0, 0), *zip(pad, pad)])
  chainer: F.max_pooling_3d(x, kernel, stride, pad, cover_all=False)
  nnabla: F.max_pooling(x, kernel, stride, pad=pad)
