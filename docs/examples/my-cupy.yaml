name: my-cupy
extends: arrays
options: {array_module: cupy}
imports: [my_cupy_kernels]
dtypes: [float64, float32]
bindings:
  leaky_relu:
    forward: my_cupy_kernels.scale_where_negative(x, x, slope)
    backward: dict(x=my_cupy_kernels.scale_where_negative(gy, x, slope))
    jvp: my_cupy_kernels.scale_where_negative(tangents["x"], x, slope)
