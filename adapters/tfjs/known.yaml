# Faults of the ops and gradients that all engines share. Those of one engine's kernels have `options`.

saved-outputs-are-constants:
  kind: bug
  cause: >-
    A gradient that uses its op's output, as those of exp, sigmoid, tanh and softmax do, is given a copy of it. The copy is put on
    the tape before the op that makes the output, so the second derivative takes it for a constant.
  versions: "==4.22.*"
  match:
    - {op: [exp, sigmoid, tanh, softmax], check: double_backward, where: actual == 0}
    - {op: silu, check: double_backward, max_error: 1, where: abs(x) < 90}
    - {op: gelu, check: double_backward, when: approximate, max_error: 1}
    - {op: binary_cross_entropy_with_logits, check: double_backward, max_error: 2.5, where: abs(x) < 90}
    - {op: dense, check: double_backward, when: 'activation in ("sigmoid", "tanh")', tensor: [x, w, b], max_error: 2}
    - {op: simple_rnn, check: double_backward, when: activation == "tanh", tensor: [x, w_x, w_h, b, h0], max_error: 3}
    - op: lstm
      check: double_backward
      when: activation == "tanh" or gate_activation == "sigmoid"
      tensor: [x, w_x, w_h, b, h0, c0]
      max_error: 6
    - {op: gru, check: double_backward, tensor: [x, w_x, w_h, b_x, b_h, h0], max_error: 3}
  symptom: {max_error: 1, tensor: x}
  example: exp/shape=[1],x=0.5/float32
  finding: {input: second derivative of exp at 0.5, actual: "0", right: "1.6487"}

custom-gradients-save-constants:
  kind: bug
  cause: >-
    The gradients of logSoftmax and softmaxCrossEntropy use a value that was saved inside tf.customGrad, where the tape is off.
    The second derivative takes it for a constant.
  versions: "==4.22.*"
  match: {op: [log_softmax, cross_entropy], check: double_backward}
  symptom: {max_error: 1, tensor: x, where: actual == 0}
  example: log_softmax/shape=[1,2],x=0/float32
  finding: {input: "second derivative of the first output in the first input, at [0, 0]", actual: "0", right: "-0.25"}

gradient-does-not-undo-broadcasting:
  kind: bug
  cause: The gradients of maximum, minimum and matMul are not summed over the axes along which an operand was broadcast.
  versions: "==4.22.*"
  match:
    - {op: [maximum, minimum], check: [backward, double_backward], when: shape_a != shape_b}
    - {op: matmul, check: [backward, double_backward], when: batch_a != batch_b}
  symptom: {exception: "Error in gradient for op (Maximum|Minimum|BatchMatMul)\\. .* does not match the shape of the input"}
  example: maximum/shape_a=[2],shape_b=[1]/float32
  finding: {input: "gradient of the maximum of shapes [2] and [1]", actual: an error, right: a gradient}

unstack-gradient-needs-two-parts:
  kind: bug
  cause: >-
    The tape gives the gradient of an op with one output a tensor in place of a list, which that of unstack cannot stack. Recurrent
    layers unstack their steps, and bandPart its matrices.
  versions: "==4.22.*"
  match:
    - {op: [gru, lstm, simple_rnn], check: [backward, double_backward], when: steps == 1}
    - {op: tril, check: [backward, double_backward], when: "np.prod(shape[:-2]) == 1"}
  symptom: {exception: Argument tensors passed to stack must be}
  example: tril/shape=[2,2]/float32
  finding: {input: gradient of bandPart of one matrix, actual: an error, right: a gradient}

batch-norm-gradient-needs-a-scale:
  kind: bug
  cause: The gradient of batchNorm saves its scale even if there is none. The layer layerNormalization calls batchNorm.
  versions: "==4.22.*"
  match: {op: [batch_norm, layer_norm], check: [backward, double_backward], when: not affine}
  symptom: {exception: "Cannot read properties of (undefined|null) \\(reading '(dataId|dtype)'\\)"}
  example: batch_norm/affine=false,shape=[2,1]/float32
  finding: {input: gradient of batchNorm without a scale, actual: an error, right: a gradient}

cumsum-gradient-is-transposed:
  kind: bug
  cause: Along any axis but the last, the gradient of cumsum transposes a result that is already in the right order.
  versions: "==4.22.*"
  match: {op: cumsum, check: [backward, double_backward], when: axis % len(shape) != len(shape) - 1}
  symptom: {exception: "Error in gradient for op Cumsum\\. .* does not match the shape of the input"}
  example: cumsum/axis=0,shape=[2,3]/float32
  finding: {input: "gradient along axis 0 of shape [2, 3]", actual: an error, right: a gradient}

prod-gradient-takes-no-negative-axis:
  kind: bug
  cause: tf.prod takes a negative axis, and its gradient puts that into a permutation as it is.
  versions: "==4.22.*"
  match: {op: prod, check: [backward, double_backward], when: axis is not None and np.min(axis) < 0}
  symptom: {exception: "Error in transpose: rank of input \\d+ must match length of perm"}
  example: prod/shape=[2]/float32
  finding: {input: gradient along axis -1, actual: an error, right: a gradient}

mirror-pad-gradient-drops-the-border:
  kind: bug
  cause: The gradient of mirrorPad crops, as that of a constant padding does. What flows into the mirrored border is lost.
  versions: "==4.22.*"
  match:
    - {op: pad, check: backward, when: mode == "reflect", tensor: x}
    - {op: pad, check: double_backward, when: mode == "reflect", tensor: gy, where: actual == 0}
  symptom: {max_error: 1.5}
  example: pad/mode=reflect/float32
  finding: {input: "gradient of the sum of [a, b, c], mirrored by 1 at each end", actual: "[1, 1, 1]", right: "[1, 3, 1]"}

avg-pool-gradient-counts-the-padding:
  kind: bug
  cause: avgPool divides by the number of elements in a window that are not padding, and its gradient by the size of the whole window.
  versions: "==4.22.*"
  match: {op: avg_pool2d, check: backward, when: not count_pad and np.any(sides)}
  symptom: {max_error: 90%}
  example: avg_pool2d/batch=1,channels=1,count_pad=false,pad=same,size=[1,1]/float32
  finding: {input: "gradient for one pixel, under a 2 x 2 window with padding `same`", actual: "0.25", right: "1"}

resize-gradients-ignore-half-pixel-centres:
  kind: bug
  cause: The gradients of resizeBilinear and resizeNearestNeighbor do not read halfPixelCenters.
  versions: "==4.22.*"
  match:
    - {op: resize_bilinear, check: backward, when: not align_corners}
    - {op: resize_nearest, check: backward, when: half_pixel}
  symptom: {max_error: 2.5}
  example: resize_nearest/output_size=[1,1],shape=[1,1,1,3]/float32
  finding: {input: gradient of resizing 3 pixels to 1, actual: "[1, 0, 0]", right: "[0, 1, 0]"}

conv1d-pads-a-second-axis:
  kind: bug
  cause: conv1d calls conv2d on an image of height 1, and a padding that is a number pads that height too.
  versions: "==4.22.*"
  match: {op: conv1d, variant: pad_as_number}
  symptom: {exception: "Size\\(\\d+\\) must match the product of shape"}
  example: conv1d/pad=2/float32
  finding: {input: "tf.conv1d(x, w, 1, 2)", actual: an error, right: a result}

pow-slope-is-nan-at-zero:
  kind: bug
  cause: The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==4.22.*"
  options: {engine: [cpu, wasm]}
  match:
    - {op: pow, check: backward, regime: [zeros, one_zero, integers, spread], when: exponent is None, where: (x == 0) & (p == 0)}
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent == 1}
  symptom: {non_finite: true, tensor: x, where: x == 0}
  example: pow/exponent=1.0,shape=[1],x=0/float32
  finding: {input: "second derivative of pow(x, 1) at 0", actual: NaN, right: "0"}

huber-gradient-cancels:
  kind: accuracy
  cause: >-
    huberLoss is q²/2 + delta (e - q), with q = min(e, delta). For a small error e, the gradient is the sum of e - delta and delta,
    which rounds e to the precision of delta.
  versions: "==4.22.*"
  match: {op: huber_loss, check: backward, regime: small}
  symptom: {max_ratio: 10}
  example: huber_loss/shape=[2,3,4,5]/float32/in:channels_last/gy:broadcast/small
  finding: {input: "gradient at an error of 1e-5, times 2.7363", actual: "2.7418e-5", right: "2.7363e-5"}

sigmoid-cross-entropy-of-an-infinite-logit:
  kind: convention
  cause: The loss is max(x, 0) - x target + log1p(exp(-|x|)), in which an infinite logit meets a zero target or itself.
  versions: "==4.22.*"
  match: {op: binary_cross_entropy_with_logits, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: binary_cross_entropy_with_logits/float32/inf
  finding: {input: "x = inf, target 0", actual: NaN, right: inf}

window-may-exceed-the-input:
  kind: convention
  cause: Convolutions and pools do not check that their window fits, and give an empty result.
  versions: "==4.22.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, avg_pool1d, avg_pool2d, avg_pool3d, max_pool1d, max_pool2d, max_pool3d]
    check: invalid
    variant: [kernel_too_large, kernel_too_large_strided]
  symptom: {accepted: true}
  example: conv1d/float32
  finding: {input: a kernel longer than the input, actual: "a result of shape [2, 2, 0]", right: an error}

fused-conv-accepts-dilation-zero:
  kind: convention
  cause: tf.fused.conv2d lacks the check of tf.conv2d that dilations are positive.
  versions: "==4.22.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "dilations [0, 0]", actual: a result, right: an error}

transpose-accepts-a-repeated-axis:
  kind: convention
  cause: tf.transpose checks that each axis is in range, and not that they differ.
  versions: "==4.22.*"
  match: {op: transpose, check: invalid, variant: axis_repeated}
  symptom: {accepted: true}
  example: transpose/float32
  finding: {input: a permutation with one axis twice, actual: a result, right: an error}

tile-gradient-loops-over-the-copies:
  kind: convention
  cause: >-
    The gradient of tile takes a slice for each copy, and the gradient of each slice is as large as the whole. The layer
    layerNormalization tiles its statistics to the size of its input, and tf.where tiles to broadcast.
  versions: "==4.22.*"
  match:
    - {op: layer_norm, check: double_backward, when: max(shape) > 1000}
    - {op: where, check: double_backward, when: "np.prod(shape_a) > 1000 * np.prod(shape_b)"}
  symptom: {hang: 2}
  example: layer_norm/axis=1,shape=[1,1,4099,2]/float32/positive
  finding: {input: "second derivative over 8,198 elements", actual: no answer in 2 s, right: a result}

erf-is-a-polynomial:
  kind: accuracy
  cause: erf is 1 minus a polynomial times exp(-x²), with an absolute error of up to 1.5e-7, which is large beside a small result.
  versions: "==4.22.*"
  options: {engine: [cpu, webgl, webgpu]}
  match: {op: erf, check: forward}
  symptom: {max_error: 0.002%, where: abs(x) < 0.1}
  example: erf/shape=[1],x=0.02/float32
  finding: {input: "erf(0.02)", actual: "0.02256468", right: "0.02256457"}

max-pool-drops-nan:
  kind: convention
  cause: Max pooling keeps a value only if it is greater than the largest so far, which NaN never is.
  versions: "==4.22.*"
  match: {op: [max_pool1d, max_pool2d, max_pool3d], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/float32/nan
  finding: {input: a window with a NaN, actual: the largest number, right: NaN}

top-k-does-not-order-nan:
  kind: convention
  cause: topk orders by comparisons, which are all false for NaN. Where a NaN ends up depends on its place.
  versions: "==4.22.*"
  match: {op: top_k, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: top_k/shape=[2,3,4,5]/float32/nan
  finding: {input: a row with a NaN, actual: a number first, right: NaN first}

matmul-broadcasts-only-one-operand:
  kind: bug
  cause: >-
    matMul computes as many products as its larger batch has, which is too few if each operand is broadcast along some axis.
    The GPU engines then fail to reshape them. The others give a result of the right shape with too few values.
  versions: "==4.22.*"
  match: {op: matmul, when: "np.prod(np.broadcast_shapes(batch_a, batch_b)) > max(np.prod(batch_a), np.prod(batch_b))"}
  symptom: {exception: "a result of shape .* has \\d+ values|Size\\(\\d+\\) must match the product of shape"}
  example: matmul/batch_a=[2,1],batch_b=[1,2],k=1,m=1,n=1/float32
  finding: {input: "shapes [2, 1, 1, 1] and [1, 2, 1, 1]", actual: 2 values, right: 4 values}

bilinear-gradient-swaps-height-and-width:
  kind: bug
  cause: The JavaScript kernel ResizeBilinearGrad gives its result the shape [batch, width, height, channels].
  versions: "==4.22.*"
  options: {engine: cpu}
  match: {op: resize_bilinear, check: [backward, double_backward], when: "shape[2] != shape[3]"}
  symptom: {exception: "Error in gradient for op ResizeBilinear\\. .* does not match the shape of the input"}
  example: resize_bilinear/shape=[1,1,2,3]/float32
  finding: {input: gradient for an image that is not square, actual: an error, right: a gradient}

nearest-gradient-reads-the-wrong-image:
  kind: bug
  cause: >-
    The JavaScript kernel ResizeNearestNeighborGrad steps through the batch of the upstream gradient by the size of an input image.
    For every image but the first it reads the wrong values, or beyond the end.
  versions: "==4.22.*"
  options: {engine: cpu}
  match: {op: resize_nearest, check: backward, when: "shape[0] > 1"}
  symptom: {max_error: 2.5, non_finite: true, where: "position[0] > 0"}
  example: resize_nearest/half_pixel=false,output_size=[1,1],shape=[2,1,1,2]/float32
  finding: {input: gradient of resizing two images of 2 pixels to 1, actual: "[NaN, 0] for the second", right: "[1, 0]"}

max-pool3d-gradient-needs-a-square-window:
  kind: bug
  cause: The JavaScript kernel MaxPool3DGrad numbers a window's elements with its height where its width belongs.
  versions: "==4.22.*"
  options: {engine: cpu}
  match: {op: max_pool3d, check: backward, when: "kernel[1] != kernel[2]"}
  symptom: {max_error: 2, max_share: 30%}
  example: max_pool3d/kernel=[2,3,2]/float32
  finding: {input: "gradient under a window of [2, 3, 2]", actual: at other elements, right: at the maxima}

conv-transpose-loops-on-stride-zero:
  kind: convention
  cause: conv2dTranspose does not check its strides, and the JavaScript kernel divides by them for the bounds of its loops.
  versions: "==4.22.*"
  options: {engine: cpu}
  match: {op: conv_transpose2d, check: invalid, variant: stride_zero}
  symptom: {hang: 2}
  example: conv_transpose2d/float32
  finding: {input: "strides [0, 0]", actual: no answer, right: an error}
