add: (a if scalar_a is None else scalar_a) + (b if scalar_b is None else scalar_b)

axiswise_bias:
  forward: x + tf.reshape(b, along)
  variants:
    bias_add:
      forward: tf.nn.bias_add(x, b, "NC..." if axis == 1 else "N...C")
      when: axis in (1, -1)

axiswise_scale: x * tf.reshape(w, along)
div: (a if scalar_a is None else scalar_a) / (b if scalar_b is None else scalar_b)
mul: (a if scalar_a is None else scalar_a) * (b if scalar_b is None else scalar_b)
scalar_affine: {forward: x * scale + offset, composed: true}
sub: (a if scalar_a is None else scalar_a) - (b if scalar_b is None else scalar_b)
