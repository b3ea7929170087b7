no-chain-rule:
  kind: bug
  cause: The gradient lacks the factor rate.
  match: {op: wave, check: backward, when: rate != 1}
  symptom: {max_ratio: 1e7}
  example: wave/float32
