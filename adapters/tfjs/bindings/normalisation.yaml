batch_norm: |
  order = [*(i for i in range(x.rank) if i != axis % x.rank), axis % x.rank]
  last = tf.transpose(x, order)
  if training:
      moments = tf.moments(last, range(x.rank - 1))
      mean, var = moments.mean, moments.variance
  return tf.transpose(tf.batchNorm(last, mean, var, b, w, eps), np.argsort(order))

layer_norm: |
  layer = tf.layers.layerNormalization({"axis": range(x.rank)[axis:], "epsilon": eps, "center": affine, "scale": affine})
  return call_layer(layer, [w, b], x)

local_response_norm:
  forward: |
    y = tf.localResponseNormalization(tf.transpose(x, [0, 2, 3, 1]), n // 2, k, alpha, beta)
    return tf.transpose(y, [0, 3, 1, 2])
  unsupported:
    - {when: n % 2 == 0, reason: "it takes a radius, so its windows are odd"}
