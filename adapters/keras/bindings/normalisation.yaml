batch_norm: |
  layer = keras.layers.BatchNormalization(axis, epsilon=eps, center=affine, scale=affine)
  moving = [keras.ops.ones((x.shape[axis],), keras.ops.dtype(x))] * 2 if training else [mean, var]
  return call_layer(layer, [w, b, *moving], x, training=training)

group_norm: call_layer(keras.layers.GroupNormalization(groups, axis, eps, center=affine, scale=affine), [w, b], x)

layer_norm: |
  layer = keras.layers.LayerNormalization(list(range(x.ndim))[axis:], eps, center=affine, scale=affine)
  return call_layer(layer, [w, b], x)

rms_norm: |
  axes = list(range(x.ndim))[axis:]
  if affine:
      return call_layer(keras.layers.RMSNormalization(axes, eps), [w], x)
  return keras.ops.rms_normalization(x, axis=axes, epsilon=eps)
