op: kl_divergence
summary: The sum of p log(p / q) along the last axis, where a term with p = 0 is 0. The rows need not sum to 1.
params:
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  p: {shape: shape, range: [0, 1]}
  q: {shape: shape, range: [0, 1]}
reference: |
  log_p = np.log(np.where(p > 0, p, 1.0))
  log_q = np.log(np.where(p + q > 0, q, 1.0))
  return np.sum(p * (log_p - log_q), -1)
