op: js_divergence
summary: The Jensen-Shannon divergence of each row of two sets of logits.
params:
  shape: [[4, 48], [2, 3, 20]]
inputs:
  a: {shape: shape}
  b: {shape: shape}
dtypes: [float16, bfloat16]
reference: |
  log_p, log_q = a - ref.logsumexp(a, -1, True), b - ref.logsumexp(b, -1, True)
  log_m = np.logaddexp(log_p, log_q) - np.log(2)
  return 0.5 * np.sum(np.exp(log_p) * (log_p - log_m) + np.exp(log_q) * (log_q - log_m), -1)
bindings:
  torch:
    computes_in: float32
    forward: |
      dtype = a.dtype
      a, b = a.float(), b.float()
      log_p, log_q = F.log_softmax(a, -1), F.log_softmax(b, -1)
      log_m = torch.logaddexp(log_p, log_q) - float(np.log(2))
      return (0.5 * (log_p.exp() * (log_p - log_m) + log_q.exp() * (log_q - log_m)).sum(-1)).to(dtype)
    variants:
      stepwise:
        composed: true
        forward: |
          log_p, log_q = F.log_softmax(a, -1), F.log_softmax(b, -1)
          log_m = torch.logaddexp(log_p, log_q) - float(np.log(2))
          return 0.5 * (log_p.exp() * (log_p - log_m) + log_q.exp() * (log_q - log_m)).sum(-1)
