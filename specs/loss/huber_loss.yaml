op: huber_loss
summary: Half the squared difference of x and a target up to delta, and linear beyond it.
params:
  reduction: [none, mean, sum]
  delta: [1.0, 0.4]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  target: {shape: shape}
reference: |
  d = x - target
  loss = np.where(np.abs(d) <= delta, d * d / 2, delta * (np.abs(d) - delta / 2))
  return loss if reduction == "none" else getattr(np, reduction)(loss)
bindings:
  torch: F.huber_loss(x, target, reduction, delta)
  tensorflow:
    forward: |
      mode = {"none": "none", "sum": "weighted_sum", "mean": "weighted_sum_over_batch_size"}[reduction]
      return tf.compat.v1.losses.huber_loss(target, x, delta=delta, loss_collection=None, reduction=mode)
    unsupported:
      - {dtypes: [float64, float16, bfloat16], reason: it casts its inputs to float32}
  # Keras's losses average over the last axis first.
  keras: keras.losses.Huber(delta, reduction, dtype=x.dtype.name)(target[..., None], x[..., None])
  chainer: |
    loss = F.huber_loss(x, target, delta, "no")
    return loss if reduction == "none" else getattr(F, reduction)(loss)
  nnabla: |
    # Its definition is twice the usual one.
    loss = F.huber_loss(x, target, delta) / 2
    return loss if reduction == "none" else getattr(F, reduction)(loss)
