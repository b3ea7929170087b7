export-drops-cover-all:
  kind: bug
  cause: A convolution's cover_all is not exported, so the graph lacks the last, partial window.
  versions: "==7.8.*"
  match: {op: conv2d, when: cover_all and any(extra)}
  symptom: {shape: true}
  example: conv2d/batch=1,bias=false,channels=1,cover_all=true,filters=1,kernel=[1,2],size=[1,3],stride=[2,2],w=1,x=1/float32
  finding: {input: "three ones, a kernel of two ones, stride 2, cover_all", actual: "[2]", right: "[2, 1]"}

export-drops-transposed-dilation:
  kind: bug
  cause: >-
    A transposed convolution is exported with its output's shape and without its dilation. The graph computes the
    undilated op, or is refused if that shape is out of its reach.
  versions: "==7.8.*"
  match:
    - {op: conv_transpose1d, when: dilation != 1}
    - {op: conv_transpose2d, when: "dilation != [1, 1]"}
  symptom: {max_ratio: 1e8, exception: Explicit output_shape is inconsistent}
  example: conv_transpose1d/batch=1,bias=false,channels=1,dilation=2,filters=1,kernel=2,size=1,w=[1,2],x=1/float32
  finding: {input: "x = [1], kernel [1, 2], dilation 2", actual: "[1, 2, 0]", right: "[1, 0, 2]"}

export-always-counts-padding:
  kind: bug
  cause: average_pooling_nd is exported with count_include_pad=1 whatever its pad_value.
  versions: "==7.8.*"
  match: {op: avg_pool2d, when: not count_pad and np.any(sides)}
  symptom: {max_ratio: 1e7}
  example: avg_pool2d/batch=1,channels=1,count_pad=false,pad=[1,1],size=[1,1],x=4/float32
  finding: {input: "x = [[4]], a 2×2 window, padding 1 that is not counted", actual: "1", right: "4"}

export-refuses-float-padding:
  kind: bug
  cause: The exporter of F.pad takes any constant that is not an int for an array, and so fails on a float.
  versions: "==7.8.*"
  match: {op: max_pool2d, when: pad == "same" or rounding == "ceil"}
  symptom: {exception: "object of type 'float' has no len"}
  example: max_pool2d/batch=1,channels=1,pad=same,size=[1,1],x=1/float32
  finding: {input: "F.pad with constant_values=-inf", actual: TypeError, right: a graph}

cover-all-becomes-ceil-mode:
  kind: bug
  cause: >-
    Max pooling's cover_all is exported as ceil_mode, which has no window that starts in the padding at the end, so the
    graph's output is smaller than Chainer's.
  versions: "==7.8.*"
  match:
    op: max_pool2d
    when: rounding == "cover_all" and sides != ref.padding(size, kernel, stride, pad, 1, "ceil")
  symptom: {shape: true}
  example: max_pool2d/batch=1,channels=1,pad=[1,1],rounding=cover_all,size=[1,1],x=1/float32
  finding: {input: "one element, a 2×2 window, stride 2, padding 1, cover_all", actual: "shape 1×1", right: "shape 2×2"}

response-norm-keeps-a-running-sum:
  kind: accuracy
  cause: >-
    LRN in ONNX Runtime 1.32 slides one sum over the channels, adding a square and subtracting another. A large value
    cancels k and the small squares out of every later channel, and an inf or NaN never leaves.
  versions: "==7.8.*"
  match: {op: local_response_norm, regime: [spread, inf, nan], when: n % 2 == 1}
  symptom: {max_ratio: 1e7, non_finite: true}
  example: local_response_norm/alpha=1.0,beta=1.0,k=1.0,n=3,shape=[1,4,1,1],x=[10000,1,1,1]/float32
  finding: {input: "x = [10000, 1, 1, 1], n = 3, k = alpha = beta = 1", actual: "y[2:] = [inf, -1]", right: "[0.25, 0.333]"}

max-pool-passes-over-nan:
  kind: convention
  cause: MaxPool in ONNX Runtime 1.32 passes over a NaN, where the framework returns it.
  versions: "==7.8.*"
  match: {op: max_pool2d, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=[NaN,1,1,1]/float32/nan
  finding: {input: "a window of [NaN, 1, 1, 1]", actual: "1", right: NaN}
