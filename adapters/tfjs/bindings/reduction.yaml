# Neither takes a negative axis.
cumprod: tf.cumprod(x, axis % x.rank, exclusive, reverse)
cumsum: tf.cumsum(x, axis % x.rank, exclusive, reverse)

log_softmax:
  forward: tf.logSoftmax(x, axis)
  unsupported:
    - {reason: it takes only the last axis, error: along a non-last dimension is not yet supported}

logsumexp: tf.logSumExp(x, axes, keepdims)
max: tf.max(x, axes, keepdims)
mean: tf.mean(x, axes, keepdims)
min: tf.min(x, axes, keepdims)
norm: tf.norm(x, p, axis, keepdims)
prod: tf.prod(x, axes, keepdims)
sum: tf.sum(x, axes, keepdims)

top_k:
  forward: |
    found = tf.topk(x, k)
    return found.values, found.indices
  unsupported:
    - {when: not largest, reason: it finds only the largest}

var:
  forward: tf.moments(x, axes, keepdims).variance
  unsupported:
    - {when: ddof != 0, reason: tf.moments has no ddof}
