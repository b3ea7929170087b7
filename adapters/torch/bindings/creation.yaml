full: torch.full(size, value, dtype=one.dtype, device=one.device)
arange: torch.arange(start, stop, step, dtype=one.dtype, device=one.device)
linspace: torch.linspace(start, stop, count, dtype=one.dtype, device=one.device)

eye:
  forward: torch.eye(rows, columns, dtype=one.dtype, device=one.device)
  unsupported:
    - {when: diagonal != 0, reason: it has only the main diagonal}

meshgrid: tuple(torch.meshgrid(a, b, indexing=indexing))
one_hot: F.one_hot(indices, classes).movedim(-1, axis).to(one.dtype)
