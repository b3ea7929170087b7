op: global_avg_pool1d
summary: The mean of each channel of x over its whole length.
params:
  data_format: [NCW, NWC]
  keepdims: [false, true]
blocks:
  sizes:
    - {batch: 2, channels: 3, size: 67}
    - {batch: 3, channels: 5, size: 4}
inputs:
  x: {shape: '[batch, channels, size] if data_format == "NCW" else [batch, size, channels]'}
reference: np.mean(x, axis=data_format.index("W"), keepdims=keepdims)
bindings:
  torch: |
    y = F.adaptive_avg_pool1d(x, 1) if data_format == "NCW" else F.adaptive_avg_pool1d(x.mT, 1).mT
    return y if keepdims else y.squeeze(data_format.index("W"))
  tensorflow: |
    x = x if data_format == "NWC" else tf.transpose(x, (0, 2, 1))
    y = tf.nn.avg_pool1d(x, x.shape[1], 1, "VALID")[:, 0]
    return tf.expand_dims(y, data_format.index("W")) if keepdims else y
  keras: |
    order = "channels_first" if data_format == "NCW" else "channels_last"
    return keras.layers.GlobalAveragePooling1D(order, keepdims)(x)
  jax:
    forward: jnp.mean(x, data_format.index("W"), keepdims=keepdims)
    composed: true
  chainer: |
    x = x if data_format == "NCW" else F.swapaxes(x, 1, 2)
    y = F.squeeze(F.average_pooling_1d(x, x.shape[2]), 2)
    return F.expand_dims(y, data_format.index("W")) if keepdims else y
  nnabla: |
    shape = [1 if axis == "W" else n for axis, n in zip(data_format, x.shape) if keepdims or axis != "W"]
    x = x if data_format == "NCW" else F.transpose(x, (0, 2, 1))
    y = F.global_average_pooling(F.reshape(x, (*x.shape, 1), inplace=False))
    return F.reshape(y, shape, inplace=False)
