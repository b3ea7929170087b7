op: batch_norm
summary: Each channel of x standardised, by the batch's statistics in training and by given ones otherwise, then scaled by w and shifted by b.
params:
  training: [true, false]
  # The channel axis.
  axis: [1, -1]
  eps: [1e-5, 0.1]
  affine: [true, false]
  shape: [[2, 3, 4, 5], [9, 19]]
# One value has no variance.
where: np.prod(shape) > shape[axis]
inputs:
  x: {shape: shape}
  w: {shape: ["shape[axis]"], when: affine}
  b: {shape: ["shape[axis]"], when: affine}
  mean: {shape: ["shape[axis]"], when: not training, constant: true}
  var: {shape: ["shape[axis]"], range: [0, .inf], when: not training, constant: true}
reference: |
  x = np.moveaxis(x, axis, -1)
  others = tuple(range(x.ndim - 1))
  centred = x - (np.mean(x, others) if training else mean)
  y = centred / np.sqrt((np.mean(centred**2, others) if training else var) + eps)
  return np.moveaxis(y * w + b if affine else y, -1, axis)
bindings:
  torch: F.batch_norm(x.movedim(axis, 1), mean, var, w, b, training, eps=eps).movedim(1, axis)
  tensorflow:
    forward: |
      x = tf.experimental.numpy.moveaxis(x, axis, -1)
      moments = tf.nn.moments(x, list(range(x.ndim - 1))) if training else (mean, var)
      return tf.experimental.numpy.moveaxis(tf.nn.batch_normalization(x, *moments, b, w, eps), -1, axis)
    variants:
      fused:
        when: affine and len(shape) == 4
        forward: |
          # Its weights and statistics are float32 whatever x is.
          given = [t if t is None else tf.cast(t, tf.float32) for t in (w, b, mean, var)]
          return tf.compat.v1.nn.fused_batch_norm(x, *given, eps, "NCHW" if axis == 1 else "NHWC", training)[0]
  keras: |
    layer = keras.layers.BatchNormalization(axis, epsilon=eps, center=affine, scale=affine)
    moving = [tf.ones(x.shape[axis], x.dtype)] * 2 if training else [mean, var]
    return call_layer(layer, [w, b, *moving], x, training=training)
  jax:
    forward: |
      x = jnp.moveaxis(x, axis, -1)
      y = jax.nn.standardize(x, tuple(range(x.ndim - 1)), mean, var, eps)
      return jnp.moveaxis(y * w + b if affine else y, -1, axis)
    composed: affine
  chainer:
    forward: |
      others = tuple(i for i in range(x.ndim) if i != axis % x.ndim)
      if training:
          return F.batch_normalization(x, w, b, eps=eps, axis=others)
      return F.fixed_batch_normalization(x, w, b, mean, var, eps, others)
    unsupported:
      - {when: not affine, reason: F.batch_normalization requires gamma and beta}
  nnabla: |
    along = [n if i == axis % x.ndim else 1 for i, n in enumerate(x.shape)]
    given = [t if t is None else F.reshape(t, along, inplace=False) for t in (b, w, mean, var)]
    return F.batch_normalization(x, *given, [axis], eps=eps, batch_stat=training)
