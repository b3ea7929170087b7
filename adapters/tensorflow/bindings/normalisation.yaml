batch_norm:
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

local_response_norm:
  forward: |
    y = tf.nn.local_response_normalization(tf.transpose(x, (0, 2, 3, 1)), n // 2, k, alpha, beta)
    return tf.transpose(y, (0, 3, 1, 2))
  unsupported:
    - {when: n % 2 == 0, reason: "it takes a radius, so its windows are odd"}

normalize:
  forward: tf.math.l2_normalize(x, axis, eps**2)
  unsupported:
    - {when: p != 2, reason: it has only the 2-norm}
