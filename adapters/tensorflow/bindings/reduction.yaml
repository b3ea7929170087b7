cumprod: tf.math.cumprod(x, axis, exclusive, reverse)
cumsum: tf.math.cumsum(x, axis, exclusive, reverse)
log_softmax: tf.nn.log_softmax(x, axis)
logsumexp: tf.reduce_logsumexp(x, axes, keepdims)
max: tf.reduce_max(x, axes, keepdims)
mean: tf.reduce_mean(x, axes, keepdims)
min: tf.reduce_min(x, axes, keepdims)
# Of a complex x it is complex too, with no imaginary part.
norm: tf.math.real(tf.norm(x, p, axis, keepdims))
prod: tf.reduce_prod(x, axes, keepdims)

sort: |
  direction = "DESCENDING" if descending else "ASCENDING"
  return tf.sort(x, axis, direction), tf.argsort(x, axis, direction)

std:
  forward: tf.math.reduce_std(x, axes, keepdims)
  unsupported:
    - {when: ddof != 0, reason: tf.math.reduce_std has no ddof}

sum: tf.reduce_sum(x, axes, keepdims)

top_k:
  forward: tuple(tf.math.top_k(x, k))
  unsupported:
    - {when: not largest, reason: it finds only the largest}

var:
  forward: tf.math.reduce_variance(x, axes, keepdims)
  unsupported:
    - {when: ddof != 0, reason: tf.math.reduce_variance has no ddof}

any: tf.reduce_any(x, axes, keepdims)
all: tf.reduce_all(x, axes, keepdims)
count_nonzero: tf.math.count_nonzero(x, axes)

argmax:
  forward: tf.argmax(x, axis)
  unsupported:
    - {when: axis is None or keepdims, reason: "it takes one axis, and drops it"}

argmin:
  forward: tf.argmin(x, axis)
  unsupported:
    - {when: axis is None or keepdims, reason: "it takes one axis, and drops it"}

logcumsumexp: tf.math.cumulative_logsumexp(x, axis)
diff: tf.experimental.numpy.diff(x, n, axis)
