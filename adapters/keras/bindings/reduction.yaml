cumprod:
  forward: keras.ops.cumprod(x, axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

cumsum:
  forward: keras.ops.cumsum(x, axis)
  unsupported:
    - {when: reverse or exclusive, reason: it has no reverse or exclusive form}

log_softmax: keras.ops.log_softmax(x, axis)
logsumexp: keras.ops.logsumexp(x, axes, keepdims)
max: keras.ops.max(x, axes, keepdims)
mean: keras.ops.mean(x, axes, keepdims)
min: keras.ops.min(x, axes, keepdims)

norm: |
  if axis is None:
      # Without an axis it would take a matrix norm.
      return keras.ops.reshape(keras.ops.norm(keras.ops.ravel(x), p), [1] * x.ndim * keepdims)
  return keras.ops.norm(x, p, axis, keepdims)

prod:
  forward: keras.ops.prod(x, axes, keepdims)
  unsupported:
    - {dtypes: [int8, int16, uint8, uint16], reason: "it gives 32 bits, and takes no dtype"}

sort:
  forward: keras.ops.sort(x, axis), keras.ops.argsort(x, axis)
  unsupported:
    - {when: descending, reason: keras.ops.sort only ascends}

std:
  forward: keras.ops.std(x, axes, keepdims)
  unsupported:
    - {when: ddof != 0, reason: keras.ops.std has no ddof}

sum:
  forward: keras.ops.sum(x, axes, keepdims)
  unsupported:
    - {dtypes: [int8, int16, uint8, uint16], reason: "it gives 32 bits, and takes no dtype"}

top_k:
  forward: tuple(keras.ops.top_k(x, k))
  unsupported:
    - {when: not largest, reason: it finds only the largest}

var:
  forward: keras.ops.var(x, axes, keepdims)
  unsupported:
    - {when: ddof != 0, reason: keras.ops.var has no ddof}

any: keras.ops.any(x, axes, keepdims)
all: keras.ops.all(x, axes, keepdims)
count_nonzero: keras.ops.count_nonzero(x, axes)
argmax: keras.ops.argmax(x, axis, keepdims)
argmin: keras.ops.argmin(x, axis, keepdims)
diff: keras.ops.diff(x, n, axis)
