add:
  forward: (a if scalar_a is None else scalar_a) + (b if scalar_b is None else scalar_b)
  mixed: true
axiswise_bias: x + b.reshape(along)
axiswise_scale: x * w.reshape(along)
div:
  forward: (a if scalar_a is None else scalar_a) / (b if scalar_b is None else scalar_b)
  mixed: true
mul:
  forward: (a if scalar_a is None else scalar_a) * (b if scalar_b is None else scalar_b)
  mixed: true
scalar_affine: {forward: x * scale + offset, composed: true}
sub:
  forward: (a if scalar_a is None else scalar_a) - (b if scalar_b is None else scalar_b)
  mixed: true
