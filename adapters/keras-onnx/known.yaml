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

output-padding-becomes-negative-padding:
  kind: bug
  cause: >-
    tf2onnx 1.17 gives ConvTranspose the pads that would reach the output's shape, and no output_padding. Where that shape is
    longer than the kernel reaches they are negative, and the graph does not load.
  versions: "==3.16.*"
  match: {op: [conv_transpose1d, conv_transpose2d], when: np.any(output_padding)}
  symptom: {exception: Attribute pads must not contain negative values}
  example: conv_transpose1d/batch=1,bias=false,channels=1,filters=1,kernel=2,output_padding=1,size=1,w=1,x=1/float32
  finding: {input: "Conv1DTranspose with stride 2 and output_padding=1", actual: a graph that ONNX Runtime rejects, right: "[1, 1, 0]"}

patches-are-taken-by-convolution:
  kind: convention
  cause: >-
    tf2onnx 1.17 turns ExtractImagePatches into a convolution with an identity kernel, whose zeros make NaN of every
    element that shares a window with an inf or NaN.
  versions: "==3.16.*"
  match: {op: im2col, check: forward, regime: [inf, nan]}
  symptom: {non_finite: true}
  example: im2col/batch=1,channels=1,kernel=[1,2],size=[1,2],x=[Infinity,1]/float32
  finding: {input: "one window of [inf, 1]", actual: "[inf, NaN]", right: "[inf, 1]"}
