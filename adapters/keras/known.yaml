cast-rounds-numbers-to-float32:
  kind: accuracy
  cause: >-
    keras.ops.cast hands a Python number to tf.cast, which makes it float32 first. The ReLU layer casts
    max_value so, and the Rescaling layer its scale and offset.
  versions: "==3.16.*"
  match:
    - {op: clipped_relu, check: forward, dtype: float64, when: max_value != float(np.float32(max_value))}
    - {op: scalar_affine, dtype: float64, when: scale != float(np.float32(scale))}
    - {op: scalar_affine, check: forward, dtype: float64, when: offset != float(np.float32(offset))}
  symptom: {max_ratio: 3e8}
  example: clipped_relu/max_value=0.7,shape=[1],x=1/float64
  finding: {input: "ReLU(max_value=0.7) of 1, float64", actual: "0.699999988079071", right: "0.7"}

leaky-relu-slope-is-float32:
  kind: accuracy
  cause: The slope of LeakyRelu is an attribute of type float, so float64 inputs get it rounded to float32.
  versions: "==3.16.*"
  match: {op: leaky_relu, dtype: float64, when: slope != float(np.float32(slope))}
  symptom: {max_ratio: 1e8}
  example: leaky_relu/shape=[1],x=-1/float64
  finding: {input: "x = -1, slope 0.2, float64", actual: "-0.20000000298023224", right: "-0.2"}

negative-index-counts-from-end:
  kind: convention
  cause: The Embedding layer calls keras.ops.take, which adds the table's length to a negative index.
  versions: "==3.16.*"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: the last row, right: an error}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of SigmoidGrad is g - 2 g y, with g the product of both incoming gradients. 2 g overflows
    float16 for g above 32,752, and where the sigmoid y has saturated at 0 that gives inf * 0.
  versions: "==3.16.*"
  match:
    op: dense
    check: double_backward
    dtype: float16
    regime: [spread, offset1e3, offset1e4, pm1e3]
    when: activation == "sigmoid"
  symptom: {non_finite: true}
  example: dense/activation=sigmoid,features=19,leading=[4],units=7/float16/spread
  finding: {input: "second derivative of sigmoid at -100, along 40,000, float16", actual: NaN, right: "0"}
