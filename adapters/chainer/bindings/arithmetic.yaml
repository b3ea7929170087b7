add: (a if scalar_a is None else scalar_a) + (b if scalar_b is None else scalar_b)
axiswise_bias: F.bias(x, b, axis % x.ndim)
axiswise_scale: F.scale(x, w, axis % x.ndim)
div: (a if scalar_a is None else scalar_a) / (b if scalar_b is None else scalar_b)
mul: (a if scalar_a is None else scalar_a) * (b if scalar_b is None else scalar_b)
scalar_affine: {forward: x * scale + offset, composed: true}
sub: (a if scalar_a is None else scalar_a) - (b if scalar_b is None else scalar_b)
