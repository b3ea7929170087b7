name: my-kernels
extends: arrays
imports: [my_kernels]
dtypes: [float64, float32]
known: known.yaml
bindings:
  smooth_abs:
    forward: my_kernels.smooth_abs(x, width)
    backward: |
      return {"x": gy * my_kernels.slope(x, width)}
    double_backward: |
      v = tangents["x"]
      return {"x": gy * v * my_kernels.curvature(x, width), "gy": v * my_kernels.slope(x, width)}
    jvp: tangents["x"] * my_kernels.slope(x, width)
