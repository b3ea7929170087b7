name: mlx
summary: MLX, eager, on the CPU.
adapter: adapter.py
provides: [mx, nn]
binding_folder: bindings
python: "3.11"
# On Linux the kernels come with the extra. Patch releases change results.
requirements: ["mlx[cpu]==0.32.5"]
dtypes: [float64, float32, float16, bfloat16]
known: known.yaml
unsupported:
  - reason: MLX has no such derivative
    checks: [backward, double_backward, jvp]
    error: '\[Primitive::(vjp|jvp)\] Not implemented for|JVP (is not|not yet) implemented'
  - reason: MLX has no convolution in float64
    dtypes: [float64]
    error: '\[Convolution::eval\] got unsupported data type'
  - reason: LAPACK has no such dtype
    dtypes: [float16, bfloat16]
    error: '\[linalg::\w+\] .* float32 or float64'
