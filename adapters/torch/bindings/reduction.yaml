cumprod:
  forward: torch.cumprod(x, axis, dtype=x.dtype)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

cumsum:
  forward: torch.cumsum(x, axis, dtype=x.dtype)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

log_softmax: F.log_softmax(x, axis)
logsumexp: torch.logsumexp(x, tuple(range(x.ndim)) if axis is None else axes, keepdims)

max:
  forward: torch.amax(x, axes, keepdims)
  variants:
    with_indices: {forward: "torch.max(x, axis, keepdims).values", when: "isinstance(axis, int)"}

mean: torch.mean(x, axes, keepdims)

min:
  forward: torch.amin(x, axes, keepdims)
  variants:
    with_indices: {forward: "torch.min(x, axis, keepdims).values", when: "isinstance(axis, int)"}

norm: torch.linalg.vector_norm(x, p, axis, keepdims)

prod:
  forward: |
    if axis is None:
        return torch.prod(x, dtype=x.dtype).reshape([1] * x.ndim * keepdims)
    return torch.prod(x, axis, keepdims, dtype=x.dtype)
  unsupported:
    - {when: "isinstance(axis, list)", reason: torch.prod takes one axis or all}

sort: tuple(torch.sort(x, axis, descending))
std: torch.std(x, axes, correction=ddof, keepdim=keepdims)
sum: torch.sum(x, axes, keepdims, dtype=x.dtype)
top_k: tuple(torch.topk(x, k, -1, largest))
var: torch.var(x, axes, correction=ddof, keepdim=keepdims)
any: torch.any(x, axes, keepdims)
all: torch.all(x, axes, keepdims)
count_nonzero: torch.count_nonzero(x, axes)

sum_of_squares:
  forward: torch.sum(x.square(), axes, keepdims)
  composed: true

log_sum:
  forward: |
    dtype = x.dtype
    x = x.to(torch.promote_types(dtype, torch.float32))
    y = torch.sum(x, axes, keepdims).log()
    return y.to(dtype)
  composed: true

argmax: torch.argmax(x, axis, keepdims)
max_with_indices: tuple(torch.max(x, axis, keepdims))
argmin: torch.argmin(x, axis, keepdims)
min_with_indices: tuple(torch.min(x, axis, keepdims))
logcumsumexp: torch.logcumsumexp(x, axis)
diff: torch.diff(x, n, axis)
