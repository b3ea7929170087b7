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
