name: numpy
summary: The in-house kernels, on NumPy.
extends: arrays
default: true
imports: [opconform.kernels, on_buffers]
binding_folder: bindings
# Derives backward, double_backward and jvp wherever a binding does not spell them out.
options: {autodiff: opconform.kernels.tape}
dtypes: [float64, float32, float16]
unsupported:
  - reason: the tape differentiates the in-house kernels only
    checks: [backward, double_backward, jvp]
    error: a tape tensor was passed to a function that is not an opconform kernel
