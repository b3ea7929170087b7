cumprod:
  forward: F.cumprod(x, axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

cumsum:
  forward: F.cumsum(x, axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

log_softmax: F.log_softmax(x, axis)

logsumexp:
  forward: F.logsumexp(x, axes)
  unsupported:
    - {when: keepdims, reason: F.logsumexp has no keepdims}

max: F.max(x, axes, keepdims)
mean: F.mean(x, axes, keepdims=keepdims)
min: F.min(x, axes, keepdims)
prod: F.prod(x, axes, keepdims)
sum: F.sum(x, axes, keepdims)

argmax:
  forward: F.argmax(x, axis)
  unsupported:
    - {when: keepdims, reason: it drops the axis}

argmin:
  forward: F.argmin(x, axis)
  unsupported:
    - {when: keepdims, reason: it drops the axis}
