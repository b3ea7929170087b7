cumprod: mx.cumprod(x, axis, reverse=reverse, inclusive=not exclusive)
cumsum: mx.cumsum(x, axis, reverse=reverse, inclusive=not exclusive)
log_softmax: nn.log_softmax(x, axis)
logsumexp: mx.logsumexp(x, axes, keepdims)
max: mx.max(x, axes, keepdims)
mean: mx.mean(x, axes, keepdims)
min: mx.min(x, axes, keepdims)

norm: |
  if axis is None:
      return mx.linalg.norm(x.flatten(), p).reshape([1] * x.ndim * keepdims)
  return mx.linalg.norm(x, p, axis, keepdims)

prod: mx.prod(x, axes, keepdims)

sort:
  forward: mx.sort(x, axis), mx.argsort(x, axis)
  unsupported:
    - {when: descending, reason: it sorts upwards only}

std: mx.std(x, axes, keepdims, ddof)
sum: mx.sum(x, axes, keepdims)
var: mx.var(x, axes, keepdims, ddof)
argmax: mx.argmax(x, axis, keepdims)
argmin: mx.argmin(x, axis, keepdims)
all: mx.all(x, axes, keepdims)
any: mx.any(x, axes, keepdims)
