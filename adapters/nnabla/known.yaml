elu-gradient-overflows:
  kind: bug
  cause: >-
    nn.grad multiplies exp(x) by a mask in place of selecting, so for x above 88.7 it computes inf * 0.
    backward() is right.
  versions: "==1.39.*"
  match:
    - {op: elu, check: backward, variant: nn.grad, regime: &above_88 [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread]}
    - {op: elu, check: double_backward, regime: *above_88}
  symptom: {non_finite: true}
  example: elu/shape=[1],x=100/float32
  finding: {input: "nn.grad at x = 100", actual: NaN, right: "1"}

embed-reads-out-of-bounds:
  kind: bug
  cause: embed does not check its indices, and returns whatever lies in memory beside the table.
  versions: "==1.39.*"
  match: {op: embedding, check: invalid, variant: [index_negative, index_too_large]}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "indices [-1, 2] into [[1, 2], [3, 4]]", actual: "[[0, 0], [1e-45, 0]]", right: an error}

tile-gradient-is-zero:
  kind: bug
  cause: >-
    nn.grad's rule for tile returns None for every input, as the rules of comparisons do, so the gradient
    is silently zero. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: [repeat_vector, tile], check: backward, variant: nn.grad}
    - {op: [repeat_vector, tile], check: double_backward}
  symptom: {max_ratio: 2e7}
  example: repeat_vector/batch=1,features=2/float32
  finding: {input: "nn.grad of sum(tile([1, 2], 3))", actual: "[0, 0]", right: "[3, 3]"}
