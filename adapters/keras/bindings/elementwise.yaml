abs: keras.ops.abs(x)
acos: keras.ops.arccos(x)
acosh: keras.ops.arccosh(x)
asin: keras.ops.arcsin(x)
asinh: keras.ops.arcsinh(x)
atan: keras.ops.arctan(x)
atan2: keras.ops.arctan2(a, b)
atanh: keras.ops.arctanh(x)
clip: keras.ops.clip(x, floor, ceiling)
cos: keras.ops.cos(x)
cosh: keras.ops.cosh(x)
erf: keras.ops.erf(x)
exp: keras.layers.Activation("exponential")(x)
expm1: keras.ops.expm1(x)
hypot: keras.ops.hypot(a, b)

lgamma:
  forward: keras.ops.lgamma(x)
  unsupported:
    - {error: has no attribute 'lgamma', reason: this Keras is older than the op}

log: keras.ops.log(x)
log1p: keras.ops.log1p(x)
logaddexp: keras.ops.logaddexp(a, b)

# The layer does not broadcast the batch axis.
maximum: keras.layers.Maximum()([a, b]) if a.shape == b.shape else keras.ops.maximum(a, b)

# The layer does not broadcast the batch axis.
minimum: keras.layers.Minimum()([a, b]) if a.shape == b.shape else keras.ops.minimum(a, b)

pow: keras.ops.power(x, p if exponent is None else exponent)
rsqrt: keras.ops.rsqrt(x)
sin: keras.ops.sin(x)
sinh: keras.ops.sinh(x)
sqrt: keras.ops.sqrt(x)
tan: keras.ops.tan(x)
where: keras.ops.where(condition, a, b)
negative: keras.ops.negative(x)
square: keras.ops.square(x)
reciprocal: keras.ops.reciprocal(x)
log2: keras.ops.log2(x)
log10: keras.ops.log10(x)
sign: keras.ops.sign(x)
floor: keras.ops.floor(x)
ceil: keras.ops.ceil(x)
trunc: keras.ops.trunc(x)
round: keras.ops.round(x)
floor_divide: keras.ops.floor_divide(a, b)
remainder: keras.ops.mod(a, b)
nextafter: keras.ops.nextafter(a, b)
add_n: (keras.layers.Average if mean else keras.layers.Add)()([a, b, c])
