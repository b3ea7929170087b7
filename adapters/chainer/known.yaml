div-second-derivative-squares-divisor:
  kind: accuracy
  cause: >-
    The second derivatives of a / b divide by b * b and by b * b * b, which leave float16's range
    long before the result does.
  versions: "==7.8.*"
  match: {op: div, check: double_backward, dtype: float16, when: scalar_a is None and scalar_b is None}
  symptom: {non_finite: true, max_ratio: 500}
  example: div/a=300,b=300,shape_a=[1],shape_b=[1]/float16
  finding: {input: "b's gradient of a / b, differentiated in the upstream gradient, at a = b = 300, float16", actual: "0", right: "-0.00333"}

embedding-gradient-accumulates-in-half:
  kind: accuracy
  cause: The gradients of a repeated index are added one by one in the table's own 16-bit dtype.
  versions: "==7.8.*"
  match: {op: embedding, check: backward, dtype: float16, when: np.prod(shape) > 100 * rows}
  symptom: {max_ratio: 50}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "one index 4,096 times, upstream gradient 1, float16", actual: "2048", right: "4096"}

negative-index-counts-from-end:
  kind: convention
  cause: embed_id indexes the table as NumPy does, so -1 is the last row; it checks the range only in debug mode.
  versions: "==7.8.*"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: the last row, right: an error}
