name: jax
summary: JAX under jit, in 64-bit mode, on the CPU.
default: true
adapter: adapter.py
provides: [jax, jnp]
extra: jax
requirements: [jax==0.10.*]
dtypes: [float64, float32, float16, bfloat16]
known: known.yaml
env:
  JAX_PLATFORMS: cpu
  JAX_TRACEBACK_FILTERING: "off"
unsupported:
  - reason: JAX has no such derivative
    checks: [backward, double_backward, jvp]
    error: "(Differentiation|Transpose) rule .*not implemented|can't apply forward-mode autodiff \\(jvp\\) to a custom_vjp"
