import cupy

scale_where_negative = cupy.ElementwiseKernel(
    "T value, T x, float64 slope", "T y", "y = x > 0 ? value : value * slope", "scale_where_negative"
)
