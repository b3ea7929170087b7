op: expert_routing
summary: "Each token's k highest-scoring experts, highest first: their weights, and their indices."
description: |
  logits is (tokens, experts). The weights are the chosen experts' softmax over all experts, or their sigmoid. Under `renormalise` a
  token's weights are divided by their sum. Which of two experts with equal logits is chosen is not judged.
params:
  k: [2, 1, 4]
  scoring: [softmax, sigmoid]
  renormalise: [true, false]
  tokens: [7]
  experts: [8]
where: 0 < k <= experts
inputs:
  # Further out the scores round to equal values, among which a kernel may rightly choose.
  logits: {shape: [tokens, experts], range: [-8, 8]}
reference: |
  chosen = np.argsort(-logits, -1, kind="stable")[:, :k]
  weights = np.take_along_axis(ref.softmax(logits) if scoring == "softmax" else ref.sigmoid(logits), chosen, -1)
  return weights / np.sum(weights, -1, keepdims=True) if renormalise else weights, chosen
grids:
  - dtypes: [float32]
    regime: real
    rows:
      - {tokens: 2048, experts: 256, k: 8, scoring: sigmoid}
      - {tokens: 2048, experts: 8}
