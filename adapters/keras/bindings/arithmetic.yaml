add:
  forward: |
    # The layer lines up batch axes, so it broadcasts otherwise than NumPy, and it casts to one float dtype.
    if a is not None and b is not None and (a.shape, a.dtype) == (b.shape, b.dtype) and "float" in keras.backend.standardize_dtype(a.dtype):
        return keras.layers.Add()([a, b])
    return keras.ops.add(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
  mixed: true

axiswise_bias: keras.ops.add(x, keras.ops.reshape(b, along))
axiswise_scale: keras.ops.multiply(x, keras.ops.reshape(w, along))
div:
  forward: keras.ops.divide(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
  mixed: true

mul:
  forward: |
    # The layer lines up batch axes, so it broadcasts otherwise than NumPy, and it casts to one float dtype.
    if a is not None and b is not None and (a.shape, a.dtype) == (b.shape, b.dtype) and "float" in keras.backend.standardize_dtype(a.dtype):
        return keras.layers.Multiply()([a, b])
    return keras.ops.multiply(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
  mixed: true

scalar_affine: keras.layers.Rescaling(scale, offset)(x)

sub:
  forward: |
    # The layer lines up batch axes, so it broadcasts otherwise than NumPy, and it casts to one float dtype.
    if a is not None and b is not None and (a.shape, a.dtype) == (b.shape, b.dtype) and "float" in keras.backend.standardize_dtype(a.dtype):
        return keras.layers.Subtract()([a, b])
    return keras.ops.subtract(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
  mixed: true
