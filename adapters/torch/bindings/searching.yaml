nonzero:
  forward: torch.nonzero(x)
  unsupported:
    - {variant: vmap, error: can output dynamic shape, reason: vmap needs results of one shape}
searchsorted: torch.searchsorted(x, values, side=side)
unique: torch.unique(x, return_inverse=True, return_counts=True)

unique_first:
  forward: |
    values, places = torch.unique(x, return_inverse=True)
    order = torch.arange(x.numel(), device=x.device)
    return values, order.new_full(values.shape, x.numel()).scatter_reduce(0, places.flatten(), order, "amin")
  composed: true
