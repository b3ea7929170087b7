name: jax-optimized
summary: JAX under jit with all of XLA's and LLVM's optimisations, as its users run it.
extends: jax
options: {optimized: true}
