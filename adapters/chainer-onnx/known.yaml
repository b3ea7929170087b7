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
  match:
    - {op: avg_pool2d, when: not count_pad and np.any(sides)}
    - {op: [avg_pool1d, avg_pool3d], when: not count_pad and np.any(pad)}
  symptom: {max_error: 0.95}
  example: avg_pool2d/batch=1,channels=1,count_pad=false,pad=[1,1],size=[1,1],x=4/float32
  finding: {input: "x = [[4]], a 2×2 window, padding 1 that is not counted", actual: "1", right: "4"}

export-refuses-float-padding:
  kind: bug
  cause: The exporter of F.pad takes any constant that is not an int for an array, and so fails on a float.
  versions: "==7.8.*"
  match:
    - {op: max_pool2d, when: pad == "same" or rounding == "ceil"}
    - {op: pad, when: mode == "constant"}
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
  match: {op: [max_pool1d, max_pool2d, max_pool3d], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=[NaN,1,1,1]/float32/nan
  finding: {input: "a window of [NaN, 1, 1, 1]", actual: "1", right: NaN}

extremes-pass-over-nan:
  kind: convention
  cause: ReduceMax and ReduceMin in ONNX Runtime 1.32 pass over a NaN, where the framework returns it.
  versions: "==7.8.*"
  match: {op: [max, min], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max/float32/nan
  finding: {input: "the maximum of a row with one NaN", actual: "the largest number", right: NaN}

lstm-loses-nan:
  kind: convention
  cause: LSTM and GRU in ONNX Runtime 1.32 give finite outputs after a NaN in their input, where the framework gives NaN.
  versions: "==7.8.*"
  match: {op: gru, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: gru/float32/nan
  finding: {input: "three steps of a batch of two, with one NaN in x", actual: finite values, right: NaN}

export-drops-dilation:
  kind: bug
  cause: A convolution in one or three dimensions is exported without its dilation.
  versions: "==7.8.*"
  match: {op: [conv1d, conv3d], when: np.any(np.array(dilation) != 1)}
  symptom: {shape: true}
  example: conv1d/dilation=2/float32
  finding: {input: "10 samples, a kernel of 3, dilation 2", actual: 8 outputs, right: 6 outputs}

export-drops-beta:
  kind: bug
  cause: softplus is exported as ONNX's Softplus, whatever its beta.
  versions: "==7.8.*"
  match: {op: softplus, when: beta != 1}
  symptom: {max_error: 2, where: abs(x) < 50}
  example: softplus/beta=2.5,shape=[1],x=0/float32
  finding: {input: "softplus(0) with beta 2.5", actual: "0.693", right: "0.277"}

prelu-slopes-go-to-last-axis:
  kind: bug
  cause: >-
    The slopes are exported as they are, and ONNX broadcasts them along the last axis, not the channels: silently if the
    sizes agree, and otherwise the graph raises.
  versions: "==7.8.*"
  match: {op: prelu, when: not shared and len(shape) > 2}
  symptom: {max_error: 2, where: x < 0, exception: running PRelu node}
  example: prelu/shape=[1,2,2],w=[1,2],x=-1/float32
  finding: {input: "-1 in shape (1, 2, 2), with slopes [1, 2]", actual: "[[[-1, -2], [-1, -2]]]", right: "[[[-1, -1], [-2, -2]]]"}

resize-is-always-linear-at-half-pixels:
  kind: bug
  cause: resize_images is exported without its mode and its align_corners. The exporter warns only that bilinear kernels differ.
  versions: "==7.8.*"
  match:
    - {op: resize_bilinear, when: align_corners}
    - {op: resize_nearest}
  symptom:
    max_error: 2
    where: |
      for axis, m in zip((2, 3), output_size):
          n = x.shape[axis]
          x = np.apply_along_axis(lambda line: np.interp((np.arange(m) + 0.5) * n / m - 0.5, range(n), line), axis, x)
      return abs(actual - x) <= 1e-4 * abs(x).max()
  example: resize_nearest/half_pixel=false,output_size=[1,4],shape=[1,1,1,2],x=[0,4]/float32
  finding: {input: "[0, 4] to four pixels, mode nearest", actual: "[0, 1, 3, 4]", right: "[0, 0, 4, 4]"}

tile-keeps-repeats-of-another-length:
  kind: bug
  cause: F.tile's repeats are exported as they are, but ONNX's Tile takes exactly one for each axis. The graph does not load.
  versions: "==7.8.*"
  match: {op: tile, when: len(repeats) != len(shape)}
  symptom: {exception: "'Repeats' input has incorrect number of values"}
  example: tile/repeats=[2]/float32
  finding: {input: "a matrix, tiled by (2,)", actual: a graph that ONNX Runtime rejects, right: a graph}

batch-statistics-are-frozen:
  kind: convention
  cause: >-
    ONNX's BatchNormalization is for inference. F.batch_normalization is exported with the mean and variance of the batch
    that was traced, as constants.
  versions: "==7.8.*"
  match: {op: batch_norm, when: training and axis % len(shape) == 1}
  symptom:
    max_ratio: 1e18
    non_finite: true
    where: |
      others, along = (0, *range(2, x.ndim)), (-1, *[1] * (x.ndim - 2))
      traced = np.ones(x.shape) + (np.eye(x.shape[-1]) if x.shape[-1] == x.shape[-2] else 0)
      unit = (x - traced.mean(others, keepdims=True)) / np.sqrt(traced.var(others, keepdims=True) + eps)
      frozen = unit * w.reshape(along) + b.reshape(along)
      return np.isclose(actual, frozen, 1e-3, 1e-3 * abs(w).max() / eps**0.5, equal_nan=True)
  example: batch_norm/float32
  finding: {input: "a graph traced on ones, and given normal values", actual: "values of up to 1,000", right: values near 1}

batch-norm-drops-its-axis:
  kind: bug
  cause: Batch normalisation is exported as ONNX's, whose channels are always axis 1.
  versions: "==7.8.*"
  match: {op: batch_norm, when: axis % len(shape) != 1}
  symptom: {exception: "Invalid input scale: 0th dimension"}
  example: batch_norm/axis=-1/float32
  finding: {input: "channels on the last axis", actual: a graph that raises, right: a result}

cross-entropy-freezes-its-targets:
  kind: bug
  cause: >-
    With enable_double_backprop, the loss takes the targets' array out of their variable. The export keeps those of the
    trace, and the graph ignores the targets that it is given.
  versions: "==7.8.*"
  match: {op: cross_entropy, variant: double_backprop, not_variant: constant_weights}
  symptom:
    max_error: 5
    where: |
      each = (np.logaddexp.reduce(x, 1) - x[:, 0]) * (ignore_index != 0)
      return np.isclose(actual, each if reduction == "none" else getattr(each, reduction)(), 1e-3, 1e-3)
  example: cross_entropy/float32
  finding: {input: "a graph traced with targets of 0, and given others", actual: the loss for targets of 0, right: the loss for those given}

export-loses-plain-arrays:
  kind: bug
  cause: >-
    The converters of softmax_cross_entropy and n_step_gru expect every argument to be a variable. They fail on a plain
    array, which both functions take.
  versions: "==7.8.*"
  match:
    - {op: cross_entropy, variant: constant_weights, not_variant: double_backprop}
    - {op: gru, when: not bias}
  symptom: {exception: "'NoneType' object has no attribute 'array'|list index out of range"}
  example: gru/bias=false/float32
  finding: {input: "n_step_gru with arrays of zeros as its biases", actual: IndexError, right: a graph}

class-out-of-range-has-no-loss:
  kind: convention
  cause: The targets are exported through OneHot, which gives zeros for a class that does not exist.
  versions: "==7.8.*"
  match: {op: cross_entropy, check: invalid, variant: target_too_large}
  symptom: {accepted: true}
  example: cross_entropy/float32
  finding: {input: a target one past the last class, actual: a loss, right: an error}
