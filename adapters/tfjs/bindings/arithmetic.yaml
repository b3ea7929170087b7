add: tf.add(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
axiswise_bias: tf.add(x, tf.reshape(b, along))
axiswise_scale: tf.mul(x, tf.reshape(w, along))
div: tf.div(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
mul: tf.mul(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
scalar_affine: 'tf.layers.rescaling({"scale": scale, "offset": offset}).apply(x)'
sub: tf.sub(a if scalar_a is None else scalar_a, b if scalar_b is None else scalar_b)
