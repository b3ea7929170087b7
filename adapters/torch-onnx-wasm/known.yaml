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
