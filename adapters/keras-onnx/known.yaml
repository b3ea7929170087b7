channels-first-bias-goes-to-last-axis:
  kind: bug
  cause: >-
    keras.ops.add turns a bias along axis 1 into BiasAdd in NCHW, and tf2onnx 1.17 reshapes such a bias only if it is a
    constant. Any other is broadcast along the last axis: silently if the sizes agree, and otherwise the graph does not load.
  versions: "==3.16.*"
  match:
    - {op: axiswise_bias, not_variant: constant_weights, when: axis == 1 and len(shape) > 2}
    - {op: depthwise_conv2d, not_variant: constant_weights, when: bias and data_format == "NCHW"}
  symptom: {max_ratio: 1e7, exception: "BiasAdd\\) Op \\(Add\\) .*Incompatible dimensions"}
  example: axiswise_bias/b=[1,2],shape=[1,2,2],x=0/float32
  finding: {input: "zeros of shape (1, 2, 2), plus [1, 2] along axis 1", actual: "[[[1, 2], [1, 2]]]", right: "[[[1, 1], [2, 2]]]"}
