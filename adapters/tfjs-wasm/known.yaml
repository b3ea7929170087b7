prelu-reads-slopes-along-the-last-axis:
  kind: bug
  cause: The WebAssembly Prelu knows only how many slopes there are, and repeats them along the flat input in place of broadcasting.
  versions: "==4.22.*"
  match: {op: prelu, check: forward, when: not shared and len(shape) > 2}
  symptom: {max_error: 4, where: x < 0}
  example: prelu/shape=[1,2,1,2],w=[2,3],x=-1/float32
  finding: {input: "x = -1 of shape [1, 2, 1, 2], slopes 2 and 3 along axis 1", actual: "[-2, -3, -2, -3]", right: "[-2, -2, -3, -3]"}

prelu-accepts-any-slopes:
  kind: convention
  cause: The WebAssembly Prelu does not check that its slopes broadcast against the input.
  versions: "==4.22.*"
  match: {op: prelu, check: invalid, variant: channels_differ}
  symptom: {accepted: true}
  example: prelu/float32
  finding: {input: a slope too few, actual: a result, right: an error}

max-pool-starts-from-the-smallest-positive-number:
  kind: bug
  cause: >-
    The WebAssembly MaxPool3D and the gradients of all max pools start from numeric_limits<float>::min(), which is positive.
    A window without a positive value has no maximum.
  versions: "==4.22.*"
  match:
    - {op: max_pool3d, check: forward, where: (expected <= 0) & (0 < actual) & (actual < 2e-38)}
    - {op: [max_pool1d, max_pool2d, max_pool3d], check: backward, max_error: 2, where: x <= 0}
  symptom: {max_error: 1}
  example: max_pool3d/shape=[1,1,2,2,2],x=-1/float32
  finding: {input: a window of -1, actual: "1.2e-38", right: "-1"}

conv3d-input-gradient-reads-outside-the-filter:
  kind: bug
  cause: >-
    The WebAssembly Conv3DBackpropInputV2 leaves the position out of the bound of its loop over depth. It drops terms at the back,
    and at the front it reads whatever lies before the filter in memory.
  versions: "==4.22.*"
  match:
    op: conv3d
    check: backward
    when: max(stride) == 1
    where: >-
      np.minimum(position[2] + pad[0] + 1, size[0] + 2 * pad[0] - kernel[0] + 1)
      != min(kernel[0], size[0] + 2 * pad[0] - kernel[0] + 1)
  symptom: {max_error: 1e45, non_finite: true, tensor: x}
  example: conv3d/float32
  finding: {input: "gradient of an input of depth 3, under a filter of depth 2", actual: other values at depth 0, right: a gradient}

conv3d-gradients-round-their-bounds-down:
  kind: bug
  cause: The WebAssembly gradients of conv3d divide the bounds of their loops by the stride and round down, which drops the last terms.
  versions: "==4.22.*"
  match: {op: conv3d, check: backward, when: max(stride) > 1}
  symptom: {max_error: 2, tensor: [x, w]}
  example: conv3d/stride=[2,1,3]/float32
  finding: {input: "gradients at strides [2, 1, 3]", actual: sums that lack terms, right: the whole sums}

sine-wraps-small-negative-angles:
  kind: accuracy
  cause: >-
    The WebAssembly Sin shifts its angle into [0, 2 pi) in float32, which rounds a small negative one to the precision of 2 pi.
    The derivatives of cos and tan use it.
  versions: "==4.22.*"
  match:
    - {op: sin, check: [forward, double_backward], regime: small}
    - {op: cos, check: [backward, double_backward], regime: small}
    - {op: tan, check: double_backward, regime: small}
  symptom: {max_error: 0.005%, where: x < 0}
  example: sin/shape=[2,3,4,5]/float32/in:channels_last/gy:broadcast/small
  finding: {input: "sin(-0.00038675)", actual: "-0.00038654", right: "-0.00038675"}

log1p-adds-one:
  kind: accuracy
  cause: The WebAssembly Log1p computes log(x + 1) in float32.
  versions: "==4.22.*"
  match: {op: log1p, check: forward, regime: small}
  symptom: {max_error: 0.001%}
  example: log1p/shape=[2,3,4,5]/float32/in:channels_last/gy:broadcast/small
  finding: {input: "log1p(7.1459e-5)", actual: "7.1404e-5", right: "7.1456e-5"}

logsumexp-gradient-flows-through-its-shift:
  kind: accuracy
  cause: >-
    The gradient of logSumExp also flows through the maximum that it subtracts. That part should cancel, and its rounding
    error is added to every element that equals the maximum.
  versions: "==4.22.*"
  match: {op: logsumexp, check: backward, regime: ties}
  symptom: {max_ratio: 5}
  example: logsumexp/float32/ties
  finding: {input: gradient for a row with many equal maxima, actual: "-0.02446717", right: "-0.02446681"}

comparisons-drop-nan:
  kind: convention
  cause: The WebAssembly ClipByValue, Maximum and Minimum give the bound or the other operand in place of a NaN.
  versions: "==4.22.*"
  match: {op: [clip, clipped_relu, maximum, minimum], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: clip/float32/nan
  finding: {input: "NaN, clipped to [-0.7, 1.3]", actual: "-0.7", right: NaN}

avg-pool-turns-nan-into-minus-infinity:
  kind: convention
  cause: The WebAssembly AvgPool gives -inf for a window whose mean is NaN.
  versions: "==4.22.*"
  match: {op: [avg_pool1d, avg_pool2d], check: forward, regime: [nan, inf]}
  symptom: {non_finite: true, where: np.isnan(expected) & (actual == -np.inf)}
  example: avg_pool2d/float32/nan
  finding: {input: a window with a NaN, actual: "-inf", right: NaN}

invalid-calls-leave-the-memory:
  kind: bug
  cause: >-
    Nothing checks for a window that exceeds its input, a negative count of copies or a repeated axis. The WebAssembly kernels
    then address memory outside their arrays, and trap.
  versions: "==4.22.*"
  match:
    - op: [conv1d, conv2d, depthwise_conv2d, avg_pool2d, max_pool2d]
      check: invalid
      variant: [kernel_too_large, kernel_too_large_strided]
    - {op: tile, check: invalid, variant: negative_repeats}
    - {op: transpose, check: invalid, variant: axis_repeated}
  symptom: {crash: true}
  example: tile/float32
  finding: {input: a negative count for tile, actual: memory access out of bounds, right: an error}

conv-transpose-accepts-stride-zero:
  kind: convention
  cause: conv2dTranspose does not check its strides.
  versions: "==4.22.*"
  match: {op: conv_transpose2d, check: invalid, variant: stride_zero}
  symptom: {accepted: true}
  example: conv_transpose2d/float32
  finding: {input: "strides [0, 0]", actual: "a result of shape [2, 2, 3, 3]", right: an error}
