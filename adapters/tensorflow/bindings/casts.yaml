copy: tf.raw_ops.DeepCopy(x=x)
cast: tf.cast(x, to)
cast_to_float8: (tf.saturate_cast if saturate else tf.cast)(x, tf.as_dtype(to))
bit_cast: tf.bitcast(x, x.dtype.name[1:] if x.dtype.is_unsigned else "u" + x.dtype.name)
