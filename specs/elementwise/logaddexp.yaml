op: logaddexp
summary: log(exp(a) + exp(b)), without overflow in the exponentials.
names: {array_api: logaddexp}
blocks:
  sizes:
    - {shape_a: [3, 67], shape_b: [3, 67]}
    - {shape_a: [2, 3, 4, 5], shape_b: [1, 3, 1, 5]}
inputs:
  a: {shape: shape_a}
  b: {shape: shape_b}
reference: ref.logsumexp(np.stack([a + np.zeros(b.shape), b + np.zeros(a.shape)]), 0)
