cumprod:
  forward: x.cumprod(axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

cumsum:
  forward: x.cumsum(axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

log_softmax: x.log_softmax(axis)
logsumexp: x.logsumexp(axes, keepdims)
max: x.max(axes, keepdims)
mean: x.mean(axes, keepdims)
min: x.min(axes, keepdims)
prod: x.prod(axes, keepdims)
std: x.std(axes, keepdims, ddof)
sum: x.sum(axes, keepdims)
var: x.var(axes, keepdims, ddof)
argmax: x.argmax(axis, keepdims)
argmin: x.argmin(axis, keepdims)
all: x.all(axes, keepdims)
any: x.any(axes, keepdims)
