op: mse_loss
summary: The squared difference of x and a target.
params:
  reduction: [mean, none, sum]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  target: {shape: shape}
reference: |
  loss = (x - target) ** 2
  return loss if reduction == "none" else getattr(np, reduction)(loss)
bindings:
  torch: F.mse_loss(x, target, reduction=reduction)
  tensorflow: |
    loss = tf.math.squared_difference(x, target)
    return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)
  # Keras's losses average over the last axis first.
  keras: keras.losses.MeanSquaredError(reduction, dtype=x.dtype.name)(target[..., None], x[..., None])
  chainer: |
    if reduction == "mean":
        return F.mean_squared_error(x, target)
    loss = F.squared_error(x, target)
    return F.sum(loss) if reduction == "sum" else loss
  nnabla: |
    loss = F.squared_error(x, target)
    return loss if reduction == "none" else getattr(F, reduction)(loss)
