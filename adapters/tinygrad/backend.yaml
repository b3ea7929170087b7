name: tinygrad
summary: tinygrad on the CPU, compiled by clang.
adapter: adapter.py
provides: [Tensor, nn]
binding_folder: bindings
python: "3.11"
requirements: [tinygrad==0.14.*]
# bfloat16 compiles only with clang 15 or later.
dtypes: [float64, float32, float16]
known: known.yaml
env:
  DEV: CPU:CLANG
  # Its disk cache knows a kernel by its source alone, and would serve what another clang built for another processor.
  CACHELEVEL: 0
  # Kernels would otherwise depend on the number of cores, and a pool of processes would compile them.
  NUM_CPU_THREADS: 1
  PARALLEL: 0
  # Compiling is nearly all of a case's time. This has clang take -O0 in place of -O2; tinygrad's own passes still run.
  CCC_OVERRIDE_OPTIONS: "#O0"
unsupported:
  - reason: tinygrad has no forward mode; double_backward judges J v as the gradient in gy
    checks: [jvp]
