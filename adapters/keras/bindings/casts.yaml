copy: keras.ops.copy(x)
cast: keras.ops.cast(x, to)
