add: |
  # The layer lines up batch axes, so it broadcasts otherwise than NumPy.
  if a is not None and b is not None and a.shape == b.shape:
      return keras.layers.Add()([a, b])
  return keras.ops.add(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)

axiswise_bias: keras.ops.add(x, keras.ops.reshape(b, along))
axiswise_scale: keras.ops.multiply(x, keras.ops.reshape(w, along))
div: keras.ops.divide(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)

mul: |
  # The layer lines up batch axes, so it broadcasts otherwise than NumPy.
  if a is not None and b is not None and a.shape == b.shape:
      return keras.layers.Multiply()([a, b])
  return keras.ops.multiply(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)

scalar_affine: keras.layers.Rescaling(scale, offset)(x)

sub: |
  # The layer lines up batch axes, so it broadcasts otherwise than NumPy.
  if a is not None and b is not None and a.shape == b.shape:
      return keras.layers.Subtract()([a, b])
  return keras.ops.subtract(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
