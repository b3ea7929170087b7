channels-first-bias-goes-to-last-axis:
  kind: bug
  cause: >-
    keras.ops.add turns a bias along axis 1 into BiasAdd in NCHW, and tf2onnx 1.17 reshapes such a bias only if it is a
    constant. Any other is broadcast along the last axis: silently if the sizes agree, and otherwise the graph does not load.
  versions: "==3.16.*"
  match:
    - {op: axiswise_bias, not_variant: constant_weights, when: axis == 1 and len(shape) > 2}
    - {op: depthwise_conv2d, not_variant: constant_weights, when: bias and data_format == "NCHW"}
  symptom: {max_error: 2, shape: true, exception: "BiasAdd\\) Op \\(Add\\) .*Incompatible dimensions"}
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

select-multiplies-by-its-mask:
  kind: convention
  cause: >-
    tf2onnx 1.17 writes tf.where as mask * a + (1 - mask) * b, unless it sees a sign that inf or NaN is expected. One in
    the branch that is not chosen then gives NaN.
  versions: "==3.16.*"
  match:
    - {op: [where, tril, logaddexp, huber_loss], check: forward, regime: [inf, nan]}
    - {op: scaled_dot_product_attention, check: forward, regime: [inf, nan], when: masking == "causal"}
  symptom: {non_finite: true, max_share: 10%, where: np.isnan(actual)}
  example: where/float32/inf
  finding: {input: "where(true, 1, inf)", actual: NaN, right: "1"}

cross-entropy-takes-log-of-probability:
  kind: accuracy
  cause: tf2onnx 1.17 computes the target's probability and then its log. The probability underflows for a loss above 104.
  versions: "==3.16.*"
  match: {op: cross_entropy, check: forward, regime: [huge, pm100, pm1e3, pm1e9, negative1e9, spread]}
  symptom: {non_finite: true, where: (actual == np.inf) & (np.ptp(x) > 87)}
  example: cross_entropy/batch=1,classes=2,target=[0],x=[0,200]/float32
  finding: {input: "logits [0, 200], target 0", actual: inf, right: "200"}

export-does-not-check-classes:
  kind: convention
  cause: tf2onnx 1.17 compares the target with each class, so one that does not exist has a probability of 0.
  versions: "==3.16.*"
  match: {op: cross_entropy, check: invalid, variant: target_too_large}
  symptom: {accepted: true}
  example: cross_entropy/float32
  finding: {input: a target one past the last class, actual: a loss, right: an error}

roll-along-one-axis-gets-a-matrix-of-shifts:
  kind: bug
  cause: >-
    tf2onnx 1.17 takes the shift along one axis for a scalar, and gives it an axis. Keras passes a list of one, so the
    graph's Slice gets bounds with two axes, and raises.
  versions: "==3.16.*"
  match: {op: roll, when: np.ndim(shift) == 0}
  symptom: {exception: Ends must be a 1-D array}
  example: roll/float32
  finding: {input: "keras.ops.roll(x, 2, -1)", actual: a graph that raises, right: a result}

adaptive-pooling-cannot-be-traced:
  kind: bug
  cause: >-
    Adaptive pooling also pools with a window of one more than a cell. Where a cell spans a whole axis that is larger
    than the input, which a traced graph refuses.
  versions: "==3.16.*"
  match: {op: [adaptive_avg_pool2d, adaptive_max_pool2d], when: "1 in [*output_size, *shape[2:]]"}
  symptom: {exception: Negative dimension size caused by subtracting}
  example: adaptive_avg_pool2d/output_size=[1,1]/float32
  finding: {input: "AdaptiveAveragePooling2D((1, 1))", actual: ValueError, right: a graph}

extremes-pass-over-nan:
  kind: convention
  cause: ReduceMax and ReduceMin in ONNX Runtime 1.32 pass over a NaN, where the framework returns it.
  versions: "==3.16.*"
  match: {op: [max, min], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max/float32/nan
  finding: {input: "the maximum of a row with one NaN", actual: "the largest number", right: NaN}
