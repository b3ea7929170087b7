ceil-mode-shape-is-inferred-too-large:
  kind: bug
  cause: >-
    The shape inference in onnxruntime-web 1.31 counts a pooling window that starts in the padding at the end, which
    ceil_mode leaves out, and so refuses the right shape that the graph declares.
  versions: "==2.13.*"
  match:
    op: [max_pool2d, avg_pool2d]
    when: >-
      rounding == "ceil" and
      ref.padding(size, kernel, stride, pad, 1, "ceil") != ref.padding(size, kernel, stride, pad, 1, "cover_all")
  symptom: {exception: Both inferred and declared dimension have values but they differ}
  example: max_pool2d/batch=1,channels=1,pad=[1,1],rounding=ceil,size=[1,1],x=1/float32
  finding: {input: "one element, a 2×2 window, stride 2, padding 1, ceil_mode", actual: the graph does not load, right: "[[1]]"}

top-k-does-not-order-nan:
  kind: convention
  cause: TopK in onnxruntime-web 1.31 does not take NaN for the largest value, as PyTorch and ONNX Runtime 1.32 do.
  versions: "==2.13.*"
  match: {op: [sort, top_k], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: top_k/shape=[2,3,4,5]/float32/nan
  finding: {input: "the three largest of a row with one NaN", actual: a number first, right: NaN first}
