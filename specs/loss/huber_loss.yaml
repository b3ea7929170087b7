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
