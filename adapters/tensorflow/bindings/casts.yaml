copy:
  forward: tf.raw_ops.DeepCopy(x=x)
  unsupported:
    - {dtypes: float8, error: Unsupported data type, reason: no kernel for this dtype}
cast: tf.cast(x, to)
cast_to_float8: (tf.saturate_cast if saturate else tf.cast)(x, tf.as_dtype(to))
bit_cast: tf.bitcast(x, x.dtype.name[1:] if x.dtype.is_unsigned else "u" + x.dtype.name)
