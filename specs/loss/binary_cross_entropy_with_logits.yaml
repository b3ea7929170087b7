op: binary_cross_entropy_with_logits
summary: -pos_weight target log(sigmoid(x)) - (1 - target) log(1 - sigmoid(x)).
params:
  reduction: [none, mean, sum]
  # The target is a probability, and is differentiated; otherwise it is 0 or 1.
  soft: [false, true]
  pos_weight: [1.0, 2.5]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  target: {shape: shape, range: [0, 1], value: target if soft else np.round(target), constant: not soft}
reference: |
  # -log(1 - sigmoid(x)) = x - log(sigmoid(x))
  loss = (1 - target) * x + (1 + (pos_weight - 1) * target) * np.logaddexp(0.0, -x)
  return loss if reduction == "none" else getattr(np, reduction)(loss)
