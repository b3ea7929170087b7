bias-add-jvp-refuses-matrices:
  kind: bug
  cause: >-
    The shape rule of BiasAddGrad wants three axes for channels-first data, though its kernel and BiasAdd
    take two. Forward mode traces the gradient, and so meets that rule.
  versions: "==2.22.*"
  match: {op: axiswise_bias, check: jvp, variant: bias_add, when: axis == 1 and len(shape) == 2}
  symptom: {exception: Shape must be at least rank 3 but is rank 2}
  example: axiswise_bias/shape=[2,3]/float32
  finding: {input: 'JVP of bias_add with data_format "NC..." on shape (2, 3)', actual: ValueError, right: the tangent of the bias in each row}

leaky-relu-slope-is-float32:
  kind: accuracy
  cause: The slope of LeakyRelu is an attribute of type float, so float64 inputs get it rounded to float32.
  versions: "==2.22.*"
  match: {op: leaky_relu, dtype: float64, when: slope != float(np.float32(slope))}
  symptom: {max_ratio: 1e8}
  example: leaky_relu/shape=[1],x=-1/float64
  finding: {input: "x = -1, slope 0.2, float64", actual: "-0.20000000298023224", right: "-0.2"}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of SigmoidGrad is g - 2 g y, with g the product of both incoming gradients. 2 g overflows
    float16 for g above 32,752, and where the sigmoid y has saturated at 0 that gives inf * 0.
  versions: "==2.22.*"
  match:
    op: dense
    check: double_backward
    dtype: float16
    regime: [spread, offset1e3, offset1e4, pm1e3]
    when: activation == "sigmoid"
  symptom: {non_finite: true}
  example: dense/activation=sigmoid,features=19,leading=[4],units=7/float16/spread
  finding: {input: "second derivative of sigmoid at -100, along 40,000, float16", actual: NaN, right: "0"}
