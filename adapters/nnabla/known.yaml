broadcast-gradient-is-not-summed:
  kind: bug
  cause: >-
    The nn.grad rules of atan2, maximum2, minimum2 and prelu do not sum the gradient of an operand that the
    function broadcast. backward() does.
  versions: "==1.39.*"
  match:
    - {op: [atan2, maximum, minimum], check: backward, variant: nn.grad, when: shape_a != shape_b}
    - {op: [atan2, maximum, minimum], check: double_backward, when: shape_a != shape_b}
    - {op: prelu, check: backward, variant: nn.grad, when: shared}
    - {op: prelu, check: double_backward, when: shared}
  symptom: {shape: true, exception: "a result has shape"}
  example: maximum/shape_a=[3],shape_b=[1],a=[1,2,3],b=5/float32
  finding: {input: "nn.grad in b of maximum2([1, 2, 3], [5])", actual: "[1, 1, 1]", right: "[3]"}

cross-entropy-gradient-refuses-batch-of-one:
  kind: bug
  cause: nn.grad's rule drops every axis of size 1 from the targets' shape, the batch axis included.
  versions: "==1.39.*"
  match:
    - {op: cross_entropy, check: backward, variant: nn.grad, when: batch == 1}
    - {op: cross_entropy, check: double_backward, when: batch == 1}
  symptom: {exception: Dimensions of inputs must match}
  example: cross_entropy/batch=1/float32
  finding: {input: "nn.grad for logits [[1, 2, 3]] and target 1", actual: RuntimeError, right: "[0.090, -0.755, 0.665]"}

cross-entropy-reads-out-of-bounds:
  kind: bug
  cause: >-
    Targets are not checked, so one past the last class reads the next row, or beyond the array. A target of 2e9 kills the
    process with SIGSEGV.
  versions: "==1.39.*"
  match: {op: cross_entropy, check: invalid, variant: target_too_large}
  symptom: {accepted: true}
  example: cross_entropy/float32
  finding: {input: "logits [[1, 2, 3], [4, 5, 6]] and targets [3, 0]", actual: "2.4076 for both", right: an error}

deconvolution-ignores-channel-mismatch:
  kind: convention
  cause: >-
    deconvolution takes the number of input channels from the weights and does not compare it with x, so it also
    reads later samples of the batch from the wrong place.
  versions: "==1.39.*"
  match: {op: [conv_transpose1d, conv_transpose2d], check: invalid, variant: channels_differ}
  symptom: {accepted: true}
  example: conv_transpose1d/float32
  finding: {input: "two samples of channels [1, 2, 4] and [8, 16, 32]; weights [1, 1] for two channels", actual: "[3, 12]", right: an error}

dilation-zero-accepted:
  kind: convention
  cause: Convolution does not check the dilation. At 0 every tap of the filter reads the same element.
  versions: "==1.39.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "x = [1, 2, 3], w = [1, 1], dilation 0", actual: "[2, 4, 6]", right: an error}

einsum-drops-unknown-output-letter:
  kind: convention
  cause: einsum does not check that each letter of the output is in some input, and leaves that axis out.
  versions: "==1.39.*"
  match: {op: einsum, check: invalid, variant: unknown_output_letter}
  symptom: {accepted: true}
  example: einsum/float32
  finding: {input: "ij,jk->il of [[1, 2]] and [[3], [4]]", actual: "[11]", right: an error}

elu-gradient-overflows:
  kind: accuracy
  cause: >-
    nn.grad multiplies exp(x) by a mask in place of selecting, so for x above 88.7 it computes inf * 0.
    backward() is right.
  versions: "==1.39.*"
  match:
    - {op: elu, check: backward, variant: nn.grad, regime: &above_88 [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread]}
    - {op: elu, check: double_backward, regime: *above_88}
    - {op: selu, check: backward, variant: nn.grad, regime: *above_88}
    - {op: selu, check: double_backward, regime: *above_88}
  symptom: {non_finite: true, where: x > 88}
  example: elu/shape=[1],x=100/float32/pm100
  finding: {input: "nn.grad at x = 100", actual: NaN, right: "1"}

embed-reads-out-of-bounds:
  kind: bug
  cause: embed does not check its indices, and returns whatever lies in memory beside the table.
  versions: "==1.39.*"
  match: {op: embedding, check: invalid, variant: [index_negative, index_too_large]}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "indices [-1, 2] into [[1, 2], [3, 4]]", actual: "[[0, 0], [1e-45, 0]]", right: an error}

group-norm-crashes-on-uneven-groups:
  kind: bug
  cause: A number of groups that does not divide the channels kills the process with SIGSEGV.
  versions: "==1.39.*"
  match: {op: group_norm, check: invalid, variant: groups_do_not_divide_channels}
  symptom: {crash: true}
  example: group_norm/float32
  finding: {input: 4 channels in 3 groups, actual: SIGSEGV, right: an error}

istft-halves-last-bin-of-odd-fft:
  kind: bug
  cause: >-
    istft weights the last bin as if it were Nyquist's, which has no mirror image. With an odd FFT size it has one,
    and so counts half as much as it should. as_istft_backward does the same.
  versions: "==1.39.*"
  match:
    - {op: [istft, istft_adjoint], check: [forward, backward, double_backward], when: fft_size % 2}
    - {op: stft, check: identity, when: fft_size % 2 and center, max_error: 0.6}
    - {op: stft, check: identity, when: fft_size % 2}
  symptom: {max_error: 0.95}
  example: istft/batch=1,center=false,fft_size=3,frames=1,hop=1,imag=0,real=[0,1],window=rectangular,window_size=3/float32
  finding: {input: "one frame with bins [0, 1], and an FFT size of 3", actual: "[0.333, -0.167, -0.167]", right: "[0.667, -0.333, -0.333]"}

kl-divergence-adds-epsilon:
  kind: convention
  cause: The loss and backward()'s gradient in p add 1e-8 to the probabilities inside the logarithms, which shows where one is small.
  versions: "==1.39.*"
  match:
    - {op: kl_divergence, check: forward, non_finite: false}
    - {op: kl_divergence, check: backward, not_variant: [nn.grad, "only:q"]}
  symptom: {max_ratio: 1e4, non_finite: true, where: "(np.minimum(p, q) if expected.ndim == p.ndim else np.minimum(p, q).min(-1)) < 0.1"}
  example: kl_divergence/p=1,q=1e-8,shape=[1,1]/float32
  finding: {input: "p = 1, q = 1e-8", actual: "17.73", right: "18.42"}

kl-divergence-second-derivative-is-nan-at-zero:
  kind: convention
  cause: >-
    nn.grad's rule holds log(p / q), whose derivative in q is computed as infinity times 0 at p = 0, the edge of the domain.
  versions: "==1.39.*"
  match: {op: kl_divergence, check: double_backward, regime: [zeros, one_zero, integers, spread, pm30]}
  symptom: {non_finite: true, tensor: q, where: p == 0}
  example: kl_divergence/p=0,q=0.5,shape=[1,1]/float32
  finding: {input: "second derivative in p and q, at p = 0 and q = 0.5", actual: NaN, right: "-2"}

logdet-overflows-with-the-determinant:
  kind: accuracy
  cause: batch_logdet is infinite wherever the determinant itself is beyond float32, however small its logarithm.
  versions: "==1.39.*"
  match:
    - {op: logdet, when: n > 20}
    - {op: logdet, regime: [pm1e9, negative1e9], when: n > 3}
    - {op: logdet, regime: [large, huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread], when: n > 6}
  symptom: {non_finite: true}
  example: logdet/n=33/float32
  finding: {input: "diag(1e20, 1e20)", actual: inf, right: "92.1"}

max-and-min-start-from-1e8:
  kind: bug
  cause: max starts from -1e8 and min from 1e8, and each returns that when no element is beyond it.
  versions: "==1.39.*"
  match:
    - {op: [max, min], check: forward, regime: [negative1e9, pm1e9], where: abs(actual) == 1e8}
    - {op: max, check: [backward, double_backward], regime: [negative1e9, pm1e9]}
    - {op: min, check: [backward, double_backward], regime: pm1e9}
  symptom: {max_error: 2}
  example: max/shape=[2],x=[-3e9,-2e9]/float32
  finding: {input: "max of [-3e9, -2e9]", actual: "-1e8", right: "-2e9"}

max-pooling-drops-nan:
  kind: convention
  cause: Max pooling keeps a NaN only if it is the first element of its window.
  versions: "==1.39.*"
  match: {op: [max_pool2d, max_pool3d], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/float32/nan
  finding: {input: "the window [1, NaN]", actual: "1", right: NaN}

maximum-scalar-drops-nan:
  kind: convention
  cause: maximum_scalar, on which clip_by_value is built, returns the scalar where x is NaN.
  versions: "==1.39.*"
  match:
    - {op: clipped_relu, check: forward, regime: nan}
    - {op: clip, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: clipped_relu/float32/nan
  finding: {input: "clip_by_value(NaN, 0, 1.5)", actual: "0", right: NaN}

maximum2-drops-nan:
  kind: convention
  cause: >-
    maximum2 and minimum2 return their second operand where the first is NaN.
  versions: "==1.39.*"
  match:
    - {op: [maximum, minimum], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: maximum/float32/nan
  finding: {input: "maximum2(NaN, 1)", actual: "1", right: "NaN"}

norm-second-derivative-is-nan-at-zero:
  kind: convention
  cause: >-
    nn.grad's rule for the 1-norm holds |x| ** 0, whose derivative at the kink, x = 0, is computed as 0 times infinity.
  versions: "==1.39.*"
  match: {op: norm, check: double_backward, regime: [zeros, one_zero, integers, spread], when: order == 1}
  symptom: {non_finite: true, tensor: x, where: x == 0}
  example: norm/axis=null,keepdims=true,order=1/float32/spread
  finding: {input: "second derivative of the 1-norm at [0, 2]", actual: "[NaN, 0]", right: "[0, 0]"}

normalisation-variance-cancels:
  kind: accuracy
  cause: >-
    The variance is lost where the mean is large beside the deviation, as in E[x²] - E[x]². It can come out as zero,
    or negative, which gives NaN.
  versions: "==1.39.*"
  match:
    - {op: [layer_norm, group_norm], regime: [offset64, offset1e3, offset1e4]}
    - {op: batch_norm, regime: [offset64, offset1e3, offset1e4], when: training}
    - {op: layer_norm, regime: [positive, negative, negative1e9, ties], when: "np.prod(shape[axis:]) < 10", non_finite: false, max_ratio: 100}
    # The mean is only 3.5 deviations here.
    - {op: group_norm, regime: negative1e9, max_ratio: 5, non_finite: false}
  symptom: {max_ratio: 5e15, non_finite: true, tensor: [y, x, w, gy]}
  example: layer_norm/affine=false,shape=[1,3],x=[10000,10001,10002]/float32
  finding: {input: "layer_norm of 10000 + [0, 1, 2]", actual: "[-316.2, 0, 316.2]", right: "[-1.2247, 0, 1.2247]"}

ordering-ignores-nan:
  kind: convention
  cause: >-
    NaN is not treated as an extreme: max, min and top_k pass over it, and sort leaves the numbers around it out of order.
  versions: "==1.39.*"
  match: {op: [max, min, sort, top_k], check: forward, regime: nan}
  symptom: {non_finite: true, max_error: 2, max_share: 75%}
  example: max/float32/nan
  finding: {input: "sort of [3, NaN, 1, 2]", actual: "[1, 3, NaN, 2]", right: "[1, 2, 3, NaN]"}

oversized-kernel-accepted:
  kind: convention
  cause: >-
    The output size is (length - kernel) / stride + 1 with a division that truncates toward zero, so a kernel that
    overshoots the input by less than the stride gives one output.
  versions: "==1.39.*"
  match:
    - {op: [conv2d, depthwise_conv2d, max_pool2d, avg_pool2d], check: invalid, variant: kernel_too_large_strided}
    - {op: stft, check: invalid, variant: signal_shorter_than_frame}
  symptom: {accepted: true}
  example: conv2d/kernel=[4,4],stride=[2,2]/float32
  finding: {input: "x of 3×3, kernel 4×4, stride 2", actual: a 1×1 result, right: an error}

oversized-window-gives-empty-output:
  kind: convention
  cause: Pooling does not check that the output size is positive.
  versions: "==1.39.*"
  match: {op: [max_pool2d, max_pool3d, avg_pool2d, avg_pool3d], check: invalid, variant: kernel_too_large}
  symptom: {accepted: true}
  example: max_pool2d/stride=[1,1]/float32
  finding: {input: "x of 3×3, window 4×2, stride 1", actual: a 0×2 result, right: an error}

pad-gradient-raises-name-error:
  kind: bug
  cause: >-
    The nn.grad rule of pad means to refuse every mode but constant, and its message uses a name that is not
    defined. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: pad, check: backward, variant: nn.grad, when: mode != "constant"}
    - {op: pad, check: double_backward, when: mode != "constant"}
  symptom: {exception: "NameError: name 'func' is not defined"}
  example: pad/mode=reflect/float32
  finding: {input: "nn.grad of pad in mode reflect", actual: "NameError", right: "a gradient, or NotImplementedError"}

pow-derivative-at-zero-is-nan:
  kind: bug
  cause: >-
    The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==1.39.*"
  match:
    - {op: pow, check: [backward, double_backward], regime: [zeros, one_zero, integers, spread], when: exponent is None}
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent == 1}
  symptom: {non_finite: true, tensor: [x, y, gy], where: x == 0}
  example: pow/exponent=1.0,shape=[1],x=0/float32
  finding: {input: "second derivative of x ** 1.0 at 0", actual: "NaN", right: "0"}

pow-exponent-gradient-at-zero-is-nan:
  kind: bug
  cause: >-
    The gradient in the exponent is x^p log x, which is 0 * -inf at x = 0.
  versions: "==1.39.*"
  match:
    - {op: pow, check: [backward, double_backward], regime: [zeros, one_zero, integers, spread, pm30, pm100, pm1e3, pm1e9], when: exponent is None}
  symptom: {non_finite: true, where: x == 0}
  example: pow/shape=[1],x=0,p=2/float32
  finding: {input: "gradient in p at x = 0, p = 2", actual: "NaN", right: "0"}

prod-gradient-is-wrong-at-zero:
  kind: bug
  cause: The gradient is the product over each factor. At a zero factor, backward() gives 0 and nn.grad gives 0 / 0.
  versions: "==1.39.*"
  match:
    - {op: prod, check: backward, not_variant: nn.grad, regime: [zeros, one_zero, integers, spread], non_finite: false}
    - {op: prod, check: [backward, double_backward], regime: [zeros, one_zero, integers, spread]}
  symptom:
    max_error: 1.5
    non_finite: true
    where: |
      has_zero = np.any(x == 0, axes, keepdims=True)
      return (has_zero if expected.ndim == x.ndim else has_zero.reshape(expected.shape)) & ((actual == 0) | np.isnan(actual))
  example: prod/axis=0,shape=[3],x=[0,2,3]/float32
  finding: {input: "gradient at [0, 2, 3]", actual: "[0, 0, 0]", right: "[6, 0, 0]"}

reduction-gradients-miss-negative-axes:
  kind: bug
  cause: >-
    nn.grad's rules for mean, prod, max and min test `i in axes` without making negative axes positive. They raise in
    a reshape, and with keepdims the gradient of mean is silently not divided by the count.
  versions: "==1.39.*"
  match:
    - {op: [prod, max, min], check: backward, variant: nn.grad, not_variant: positive_axes, when: axis == -1 and not keepdims}
    - {op: [prod, max, min], check: double_backward, not_variant: positive_axes, when: axis == -1 and not keepdims}
    - {op: mean, check: backward, variant: nn.grad, not_variant: positive_axes, when: axis == -1}
    - {op: mean, check: double_backward, not_variant: positive_axes, when: axis == -1}
  symptom:
    exception: Product of dimensions of inputs and outputs must be same
    max_error: 1e6
    where: np.isclose(actual, expected * shape[-1], 1e-2)
  example: mean/keepdims=true,shape=[2,3]/float32
  finding: {input: "nn.grad of the mean of a (2, 3) matrix over axis -1, with keepdims", actual: "1", right: 1/3}

reductions-mishandle-mixed-sign-axes:
  kind: bug
  cause: With axes [0, -1], a reduction infers a wrong shape and then raises in forward. The same axes as positive numbers are right.
  versions: "==1.39.*"
  match: {op: [sum, mean, prod, max, min], not_variant: positive_axes, when: "isinstance(axis, list)"}
  symptom: {exception: "Length of axes must be same as ndim|a result has shape"}
  example: sum/axis=[0,-1],shape=[2,3]/float32
  finding: {input: "sum of a (2, 3) matrix over axes [0, -1]", actual: "shape (2, 3), then RuntimeError", right: a scalar}

relu-drops-nan:
  kind: convention
  cause: >-
    relu returns 0 where x is NaN.
  versions: "==1.39.*"
  match:
    - {op: relu, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: relu/float32/nan
  finding: {input: "relu(NaN)", actual: "0", right: "NaN"}

sigmoid-cross-entropy-of-infinity-is-nan:
  kind: convention
  cause: An infinite logit gives NaN, whatever the target.
  versions: "==1.39.*"
  match: {op: binary_cross_entropy_with_logits, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: binary_cross_entropy_with_logits/float32/inf
  finding: {input: "x = inf, target 0", actual: NaN, right: inf}

sort-gradient-applies-the-permutation-again:
  kind: bug
  cause: backward() gathers the upstream gradient by the sorting permutation, where it must scatter it.
  versions: "==1.39.*"
  match: {op: sort, check: backward, when: "shape[axis] > 2"}
  symptom: {max_error: 2, where: actual != 0}
  example: sort/shape=[3],x=[3,1,2]/float32
  finding: {input: "gradient at [3, 1, 2] for gy = [10, 20, 30]", actual: "[20, 30, 10]", right: "[30, 10, 20]"}

stft-gradient-loses-samples-off-the-hop-grid:
  kind: bug
  cause: >-
    nn.grad takes the gradient of stft as an istft, which is not told the signal's length and stops at the last whole
    hop. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: [stft, istft_adjoint], check: backward, variant: nn.grad, when: &off_grid (samples + 2 * margin - fft_size) % hop}
    - {op: [stft, istft_adjoint], check: double_backward, when: *off_grid}
  symptom: {shape: true, exception: a result has shape}
  example: stft/batch=1,center=false,fft_size=4,hop=2,samples=5,window=rectangular,window_size=4/float32
  finding: {input: "nn.grad of the stft of 5 samples, with uncentred frames of 4 and hop 2", actual: 4 values, right: 5 values}

stft-hop-zero-kills-the-process:
  kind: bug
  cause: stft and istft divide by the hop in C++ without checking it.
  versions: "==1.39.*"
  match: {op: [stft, istft, stft_adjoint, istft_adjoint], check: invalid, variant: hop_zero}
  symptom: {crash: true}
  example: stft/float32
  finding: {input: hop 0, actual: the process dies with SIGFPE, right: an error}

stft-reflects-more-than-once:
  kind: convention
  cause: Centring takes a signal that is shorter than its reflected padding, and fills the padding all the same.
  versions: "==1.39.*"
  match: {op: stft, check: invalid, variant: reflection_longer_than_signal}
  symptom: {accepted: true}
  example: stft/float32
  finding: {input: "7 samples, reflected by 8", actual: one frame, right: an error}

stride-zero-kills-the-process:
  kind: bug
  cause: Convolution and pooling divide by the stride in C++ without checking it.
  versions: "==1.39.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, max_pool2d, max_pool3d, avg_pool2d, avg_pool3d]
    check: invalid
    variant: stride_zero
  symptom: {crash: true}
  example: conv2d/float32
  finding: {input: "stride (0, 0)", actual: the process dies with SIGFPE, right: an error}

tile-gradient-is-zero:
  kind: bug
  cause: >-
    nn.grad's rule for tile returns None for every input, as the rules of comparisons do, so the gradient
    is silently zero. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: [repeat_vector, tile], check: backward, variant: nn.grad}
    - {op: [repeat_vector, tile], check: double_backward}
  symptom: {max_error: 1, where: actual == 0}
  example: repeat_vector/batch=1,features=2/float32
  finding: {input: "nn.grad of sum(tile([1, 2], 3))", actual: "[0, 0]", right: "[3, 3]"}

trilu-multiplies-by-a-mask:
  kind: convention
  cause: trilu makes its zeros as 0 times the element, so inf or NaN outside the triangle comes out as NaN.
  versions: "==1.39.*"
  match: {op: tril, check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, where: ~np.isfinite(x)}
  example: tril/shape=[2,3,5,3]/float32/inf
  finding: {input: "the lower triangle of [[1, inf], [2, 3]]", actual: "[[1, NaN], [2, 3]]", right: "[[1, 0], [2, 3]]"}

empty-tensors-divide-by-zero:
  kind: bug
  cause: >-
    A tensor with no elements kills the process with an integer division by zero, in the backward pass of nearly every
    function and in the forward pass of the reductions.
  versions: "==1.39.*"
  match: {op: [relu, sum], when: 0 in shape}
  symptom: {crash: true}
  example: relu/shape=[3,0]/float32
  finding: {input: "backward of relu on shape (3, 0)", actual: "SIGFPE", right: "an empty gradient"}

layer-norm-of-a-scalar-crashes:
  kind: bug
  cause: >-
    layer_normalization reads an axis of a tensor that has none.
  versions: "==1.39.*"
  match: {op: layer_norm, when: "shape == []"}
  symptom: {crash: true}
  example: layer_norm/shape=[]/float32/probe
  finding: {input: "forward on the case below", actual: "SIGSEGV", right: "a result, or an exception"}

mish-gradient-overflows:
  kind: accuracy
  cause: >-
    The gradient of mish divides powers of exp(x), which overflow for large x.
  versions: "==1.39.*"
  match: {op: mish, check: backward}
  symptom: {non_finite: true, where: x > 20}
  example: mish/float32/huge
  finding: {input: "backward on the case below, at x[0, 0]", actual: "NaN", right: "1.51497"}
