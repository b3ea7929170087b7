add: (a if scalar_a is None else scalar_a) + (b if scalar_b is None else scalar_b)
axiswise_bias: x + b.reshape(along)
axiswise_scale: x * w.reshape(along)
div: (a if scalar_a is None else scalar_a) / (b if scalar_b is None else scalar_b)
mul: (a if scalar_a is None else scalar_a) * (b if scalar_b is None else scalar_b)
scalar_affine: scale * x + offset
sub: (a if scalar_a is None else scalar_a) - (b if scalar_b is None else scalar_b)
