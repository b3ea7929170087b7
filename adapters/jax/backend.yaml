name: jax
summary: JAX under jit, in 64-bit mode, on the CPU.
default: true
adapter: adapter.py
provides: [jax, jnp]
takes_options: [jit, optimized, x64]
binding_folder: bindings
extra: jax
requirements: [jax==0.10.*]
dtypes: [floats, complex, float8, integers, bool]
forms: [vmap, batched, reverse_over_forward]
known: known.yaml
reads_env: [JAX_*, XLA_FLAGS]
env:
  JAX_PLATFORMS: cpu
  # Compiling is nearly all of a small case's time, and these cut it to a third. XLA's own graph passes still
  # run; `jax-optimized` is the same backend without the flags. The adapter drops those that a JAX lacks.
  XLA_FLAGS: >-
    --xla_backend_optimization_level=0 --xla_llvm_disable_expensive_passes=true
    --xla_cpu_use_fusion_emitters=false --xla_cpu_parallel_codegen_split_count=1
  JAX_TRACEBACK_FILTERING: "off"
unsupported:
  - reason: JAX has no such derivative
    checks: [backward, double_backward, jvp]
    error: "(Differentiation|Transpose) rule .*not implemented|can't apply forward-mode autodiff \\(jvp\\) to a custom_vjp"
  - reason: the function has no reverse-mode rule, like a bare Pallas kernel or a while loop
    checks: [backward, double_backward]
    error: "Linearization failed to produce known values|Reverse-mode differentiation does not work for lax"
  - reason: the function calls out of JAX, and has no derivative rule
    checks: [backward, double_backward, jvp]
    error: "callbacks do not support JVP|The FFI call to .* cannot be differentiated"
