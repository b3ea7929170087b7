searchsorted: jnp.searchsorted(x, values, side)

unique_first:
  forward: jnp.unique(x, return_index=True)
  unsupported:
    - {error: ConcretizationTypeError, reason: "its size depends on the values, so it needs the option jit: false"}
