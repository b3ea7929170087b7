atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin, and underflows it
    within 0.008.
  versions: "==0.32.5"
  match:
    - {op: atan2, check: backward, dtype: float16, regime: subnormal, non_finite: true, where: "np.hypot(a, b) < 0.008"}
    - {op: atan2, check: [backward, double_backward, jvp], dtype: float16}
  symptom: {max_error: 1.3, where: "np.hypot(a, b) > 250"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "gradient in a at (300, 300), float16", actual: "0", right: "0.001667"}

attention-scale-is-float32:
  kind: accuracy
  cause: >-
    The scale is passed as a float32, whatever the dtype of the scores.
  versions: "==0.32.5"
  match: {op: scaled_dot_product_attention, check: [forward, backward, double_backward, jvp], dtype: float64}
  symptom: {max_error: 3.7e-7}
  example: scaled_dot_product_attention/float64
  finding: {input: "the weight of a score of 1 against 0, scale 0.9, float64", actual: "0.7109494977", right: "0.7109495026"}

celu-gradient-is-zero-at-zero:
  kind: bug
  cause: >-
    celu is built from maximum(x, 0) and minimum(x, 0), and at 0 neither passes a gradient to x. celu is differentiable
    there.
  versions: "==0.32.5"
  match: {op: celu, check: [backward, double_backward, jvp]}
  symptom: {max_error: {float64: 1.3, float32: 1.3, float16: 1.1, bfloat16: 1.1}, where: x == 0}
  example: celu/shape=[1],x=[0.0]/float32
  finding: {input: "gradient at 0", actual: "0", right: "1"}

convolution-accumulates-in-float32:
  kind: accuracy
  cause: >-
    Those float64 convolutions that the CPU does not refuse, such as grouped ones, sum in a float32.
  versions: "==0.32.5"
  match:
    op: [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d]
    check: [forward, backward, double_backward]
    dtype: float64
  symptom: {max_error: 7.5e-7}
  example: conv3d/float64
  finding: {input: "1 + 1e-10 times 1, two groups, float64", actual: "1", right: "1.0000000001"}

cosine-gradient-squares-the-norms:
  kind: accuracy
  cause: >-
    The gradient of its quotient divides by (|a| |b|)², which overflows float16 once |a| |b| is 256. The second
    derivative divides by the fourth power, which overflows from 16 on. float32 meets the same at 2e19 and 4e9.
  versions: "==0.32.5"
  match:
    - {op: cosine_similarity, check: double_backward, dtype: float16, regime: normal, max_error: 0.072, non_finite: false}
    - op: cosine_similarity
      check: [backward, double_backward, jvp]
      dtype: float16
      regime: [initialised, large, mass_rest, positive]
      max_error: 4.3
    - op: cosine_similarity
      check: [backward, double_backward]
      dtype: float32
      regime: [offset1e4, pm1e9]
      max_error: 0.53
      non_finite: false
  symptom: {non_finite: true}
  example: cosine_similarity/float16/large
  finding: {input: "gradient in a at a = b = [20, 0], float16", actual: "[0.05002, 0]", right: "[0, 0]"}

cross-entropy-of-infinite-logit-is-nan:
  kind: convention
  cause: >-
    The loss is logaddexp(0, x) - x * target, so an infinite logit gives inf * 0 or inf - inf.
  versions: "==0.32.5"
  match: {op: binary_cross_entropy_with_logits, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: binary_cross_entropy_with_logits/float32/inf
  finding: {input: "logit inf, target 0", actual: "NaN", right: "inf"}

cumprod-gradient-divides-in-half:
  kind: accuracy
  cause: >-
    The gradient sums the products and then divides by x. In float16 a product, or the x² of the second derivative,
    leaves the range, and terms of size 1 / x cancel.
  versions: "==0.32.5"
  match:
    - {op: cumprod, check: [backward, double_backward], dtype: float16, regime: [pm1e3, spread]}
    - op: cumprod
      check: double_backward
      dtype: float16
      max_error: 1.8
      tensor: x
      where: abs(x) < 0.008
      non_finite: false
  symptom: {non_finite: true}
  example: cumprod/shape=[2],x=[300,300]/float16
  finding: {input: "gradient of the sum at [300, 300], float16", actual: "[inf, inf]", right: "[301, 300]"}

cumprod-second-derivative-at-zero:
  kind: bug
  cause: >-
    The gradient divides by x and selects another value where x is 0. Differentiated again, the unused quotient gives 0
    / 0.
  versions: "==0.32.5"
  match: {op: cumprod, check: double_backward, regime: [integers, one_zero, spread, zeros]}
  symptom: {non_finite: true, tensor: [x, gy], where: "np.any(x == 0, axis, keepdims=True)"}
  example: cumprod/shape=[3],x=[0,2,3]/float64
  finding: {input: "row sums of the Hessian of the last output at [0, 2, 3]", actual: "[NaN, 3, 2]", right: "[5, 3, 2]"}

cumsum-accumulates-in-half:
  kind: accuracy
  cause: >-
    The running sum is kept in the 16-bit dtype, so it stops growing once a term is below half its last place.
  versions: "==0.32.5"
  match:
    - op: cumsum
      check: forward
      dtype: [float16, bfloat16]
      when: "shape[axis] > 1000"
      where: "(actual != 0) & (abs(actual) < 1.2 * abs(expected))"
    - {op: cumsum, check: [backward, double_backward, jvp], dtype: [float16, bfloat16], when: "shape[axis] > 1000"}
  symptom: {max_error: {float16: 1.2, bfloat16: 1.3}}
  example: cumsum/shape=[1,1,2,32003]/bfloat16/periodic
  finding: {input: "last of the sums of 1000 ones, bfloat16", actual: "256", right: "1000"}

division-gradient-squares-the-divisor:
  kind: accuracy
  cause: >-
    The gradient of a / b in b divides by b², which leaves the range of the dtype long before the result does. Every
    second derivative whose first has a quotient suffers from it.
  versions: "==0.32.5"
  match:
    - {op: [log2, log10], check: double_backward, dtype: float16, max_error: 1.3, tensor: x, where: x > 250, non_finite: false}
    - {op: [reciprocal, softsign], check: [backward, double_backward, jvp], dtype: float16, max_error: 2, where: "(abs(x) > 10) | (abs(x) < 0.125)"}
    - op: div
      check: [backward, jvp]
      dtype: float16
      when: scalar_b is None
      max_error: 3.7
      where: "(abs(b) > 255) | (abs(b) < 0.008)"
    - op: div
      check: double_backward
      dtype: float16
      when: scalar_b is None
      max_error: 3.7
      where: "(abs(b) > 15) | (abs(b) < 0.125)"
    - op: [log, log1p, rsqrt]
      check: double_backward
      dtype: float16
      max_error: 1.3
      tensor: x
      where: x > 250
      non_finite: false
    - {op: atan, check: double_backward, dtype: float16, max_error: 0.0018, tensor: x, where: abs(x) > 15, non_finite: false}
    - op: atan2
      check: double_backward
      dtype: float16
      max_error: 0.04
      tensor: [a, b]
      where: "(np.hypot(a, b) < 0.125) | (np.hypot(a, b) > 15)"
    - {op: logdet, check: double_backward, dtype: float32, regime: negative1e9, max_error: 1, non_finite: false}
  symptom: {non_finite: true}
  example: div/shape_a=[1],shape_b=[1],a=1000,b=300/float16
  finding: {input: "gradient of 1000 / b at 300, float16", actual: "0", right: "-0.01111"}

elu-gradient-overflows:
  kind: accuracy
  cause: >-
    elu selects between x and exp(x) - 1. The derivative of the unused branch is 0 * exp(x), which is NaN once exp(x)
    overflows.
  versions: "==0.32.5"
  match: {op: [elu, selu], check: [backward, double_backward, jvp]}
  symptom: {non_finite: true, where: x > np.log(limits.largest) - 1}
  example: elu/shape=[1],x=[100.0]/float32
  finding: {input: "gradient at 100", actual: "NaN", right: "1"}

embedding-wraps-negative-index:
  kind: convention
  cause: >-
    A negative index counts from the end, as in NumPy.
  versions: "==0.32.5"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: "the last row", right: "an error"}

erf-loses-small-values:
  kind: accuracy
  cause: >-
    In float32 the error of erf is absolute, about one rounding of 1, so small values lose their digits.
  versions: "==0.32.5"
  match: {op: erf, check: forward, dtype: float32}
  symptom: {max_error: 1.3, where: "(abs(x) < 0.1) & (abs(actual - expected) < 5e-07)"}
  example: erf/shape=[1],x=[1e-08]/float32
  finding: {input: "erf(1e-8)", actual: "0", right: "1.128e-08"}

fast-norms-compute-in-float32:
  kind: accuracy
  cause: >-
    mx.fast.layer_norm and mx.fast.rms_norm cast their input to float32, even from float64. GroupNorm calls the first.
  versions: "==0.32.5"
  match:
    - {op: [group_norm, layer_norm], check: [forward, backward, double_backward, jvp], dtype: float64}
    - {op: rms_norm, check: [forward, backward, double_backward, jvp], dtype: float64, max_error: 7.3e-7}
  symptom: {max_error: 0.0027}
  example: layer_norm/float64
  finding: {input: "layer norm of [1e8, 1e8 + 1], float64", actual: "[0, 0]", right: "[-0.99998, 0.99998]"}

huber-gradient-cancels:
  kind: accuracy
  cause: >-
    For a small error e, the gradient is summed as delta + (e - delta), which loses the digits of e.
  versions: "==0.32.5"
  match:
    - {op: huber_loss, check: backward, dtype: float16, regime: subnormal, max_ratio: 3, max_error: 0.001}
    - {op: huber_loss, check: backward}
  symptom: {max_error: {float64: 8.3e-15, float32: 1.3}, where: "(x != target) & (abs(actual - expected) < 10 * limits.u)"}
  example: huber_loss/shape=[1],x=[1e-09],target=[0.0]/float32
  finding: {input: "gradient at an error of 1e-9", actual: "0", right: "1e-09"}

huber-second-derivative-is-zero-at-zero:
  kind: bug
  cause: >-
    The loss squares abs(x - target), and the gradient of abs is 0 at 0. The loss is smooth there.
  versions: "==0.32.5"
  match:
    - {op: huber_loss, check: double_backward}
    - {op: huber_loss, check: jvp, variant: forward_over_forward}
  symptom: {max_error: {float64: 1.3, float32: 1.3, float16: 1, bfloat16: 0.88}, where: x == target}
  example: huber_loss/shape=[1],x=[2.0],target=[2.0]/float32
  finding: {input: "second derivative at x = target", actual: "0", right: "1"}

index-is-not-checked:
  kind: bug
  cause: >-
    No index in an array is compared with the length of its axis, so a gather reads outside its input, and a scatter is
    not refused.
  versions: "==0.32.5"
  match:
    op: [cross_entropy, embedding, gather, get_item]
    check: invalid
    variant: [index_too_large, list_out_of_range, target_too_large]
  symptom: {accepted: true}
  example: gather/float32
  finding: {input: "element 3 of the view [1, 2] of [1, 2, 3, 4]", actual: "4", right: "an error"}

inverse-hyperbolic-gradient-squares-x:
  kind: accuracy
  cause: >-
    The gradients of asinh and acosh are rsqrt(x² ± 1), and x² overflows float16 from 256 on.
  versions: "==0.32.5"
  match: {op: [acosh, asinh], check: [backward, double_backward, jvp], dtype: float16}
  symptom: {max_error: 1.3, where: abs(x) > 255}
  example: asinh/shape=[1],x=[300.0]/float16
  finding: {input: "gradient of asinh at 300, float16", actual: "0", right: "0.003333"}

irfft-jvp-forgets-odd-length:
  kind: bug
  cause: >-
    The JVP transforms the tangent to the default, even length, and not to the length of the output.
  versions: "==0.32.5"
  match:
    - {op: irfft, check: jvp, when: "n is not None and n % 2 == 1"}
    - {op: istft, check: jvp, when: "fft_size % 2 == 1"}
  symptom: {shape: true, exception: '\[broadcast_shapes\] Shapes .* cannot be broadcast'}
  example: irfft/n=11/float32
  finding: {input: "length of the JVP for 3 bins and n = 5", actual: "4", right: "5"}

istft-ignores-nola:
  kind: convention
  cause: >-
    istft does not check that the windows cover every sample.
  versions: "==0.32.5"
  match: {op: istft, check: invalid, variant: [nola_hann_uncentred, nola_hop_beyond_window, nola_short_window_uncentred]}
  symptom: {accepted: true}
  example: istft/float32
  finding: {input: "an uncentred hann window", actual: "a signal", right: "an error"}

leaky-relu-is-a-maximum:
  kind: convention
  cause: >-
    It is documented as maximum(slope * x, x), which swaps the two sides for a slope above 1.
  versions: "==0.32.5"
  match: {op: leaky_relu, check: [forward, backward, double_backward, jvp], when: slope > 1}
  symptom: {max_error: {float64: 0.8, float32: 0.8, float16: 0.67, bfloat16: 0.67}}
  example: leaky_relu/slope=1.5,shape=[2],x=[-1,3]/float32
  finding: {input: "[-1, 3], slope 1.5", actual: "[-1, 4.5]", right: "[-1.5, 3]"}

max-jvp-is-not-differentiable:
  kind: bug
  cause: >-
    The JVP of max and min gathers the tangent at an argmax, without stop_gradient, so a second JVP asks for the
    derivative of the indices.
  versions: "==0.32.5"
  match: {op: [max, max_pool1d, max_pool2d, max_pool3d, min], check: jvp, variant: forward_over_forward}
  symptom: {exception: 'Cannot calculate JVP with respect to indices'}
  example: max/float32
  finding: {input: "the JVP of the JVP of max", actual: "ValueError", right: "0"}

mean-loss-overflows-in-half:
  kind: accuracy
  cause: >-
    A mean is a sum that is rounded to float16 and then scaled, so it overflows where only the sum is too large.
  versions: "==0.32.5"
  match:
    - op: [binary_cross_entropy_with_logits, mse_loss]
      check: forward
      dtype: float16
      regime: spread
      when: 'reduction == "mean"'
      where: np.isinf(actual)
    - op: [binary_cross_entropy_with_logits, mse_loss]
      check: [double_backward, jvp]
      dtype: float16
      regime: [pm1e3, spread]
      when: 'reduction == "mean"'
      tensor: [y, gy]
  symptom: {non_finite: true}
  example: mse_loss/shape=[2],x=[200,200],target=[0,0]/float16
  finding: {input: "mean of the squares of [200, 200], float16", actual: "inf", right: "40000"}

norm-squares-in-half:
  kind: accuracy
  cause: >-
    The 2-norm is the root of a sum of squares that is held in float16, so a norm above 256 overflows.
  versions: "==0.32.5"
  match:
    - {op: norm, check: forward, dtype: float16, regime: [periodic, pm1e3, spread], when: order == 2, where: np.isinf(actual)}
    - op: norm
      check: [backward, double_backward, jvp]
      dtype: float16
      regime: [periodic, pm1e3, spread]
      when: order == 2
      max_error: 1.3
      where: "(actual == 0) | ~np.isfinite(actual)"
    - op: cosine_similarity
      check: [forward, backward, double_backward, jvp]
      dtype: float16
      regime: [periodic, pm1e3, spread]
      max_error: 1.3
      where: "np.any(np.sum(a * a, axis) > 6e4) | np.any(np.sum(b * b, axis) > 6e4)"
  symptom: {non_finite: true}
  example: norm/shape=[1],x=[300.0]/float16
  finding: {input: "norm of [300], float16", actual: "inf", right: "300"}

pow-gradient-of-zeroth-power-is-nan:
  kind: bug
  cause: >-
    The gradient in x is p * x ** (p - 1), which is 0 * inf at x = 0 and p = 0. The second derivative of x ** 1 meets
    the same.
  versions: "==0.32.5"
  match:
    - {op: pow, check: backward, when: exponent is None, where: "(x == 0) & ((p == 0) | (p == 1))"}
    - {op: pow, check: double_backward, when: exponent == 1, where: x == 0}
  symptom: {non_finite: true}
  example: pow/shape=[1],x=[0.0],p=[0.0]/float32
  finding: {input: "gradient of x ** 0 at 0", actual: "NaN", right: "0"}

pow-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative passes through x ** p and x ** (p - 2) in float16, which overflow where their multiples still
    fit.
  versions: "==0.32.5"
  match: {op: pow, check: double_backward, dtype: float16, when: exponent is None}
  symptom: {non_finite: true, where: "np.maximum(x**p, x ** (p - 2)) > 6000"}
  example: pow/float16/spread
  finding: {input: "second derivative of x ** 0.05 at 0.003, float16", actual: "-inf", right: "about -3950"}

prelu-gradient-at-zero-adds-both-slopes:
  kind: convention
  cause: >-
    prelu is maximum(0, x) + w * minimum(0, x), and at the kink both terms pass their gradient to x.
  versions: "==0.32.5"
  match: {op: prelu, check: [backward, double_backward, jvp]}
  symptom: {max_error: {float64: 0.94, float32: 1.5, float16: 0.58, bfloat16: 0.59}, tensor: [x, y, gy], where: x == 0}
  example: prelu/float32/zeros
  finding: {input: "gradient at 0, w = 0.25", actual: "1.25", right: "between 0.25 and 1"}

prod-derivatives-overflow-in-half:
  kind: accuracy
  cause: >-
    The derivatives multiply running products from both ends, which are held in float16, so one may overflow where the
    whole fits.
  versions: "==0.32.5"
  match: {op: prod, check: [backward, double_backward, jvp], dtype: float16, regime: [pm1e3, spread], when: np.prod(shape) < 100}
  symptom: {non_finite: true}
  example: prod/shape=[4],x=[300,300,1,0]/float16
  finding: {input: "gradient in the third of [300, 300, 1, 0], float16", actual: "NaN", right: "0"}

scatter-accumulates-in-half:
  kind: accuracy
  cause: >-
    A scatter adds each update to the 16-bit result, and rounds every time. The gradient of a gather is such a scatter.
  versions: "==0.32.5"
  match:
    - op: scatter_add
      check: forward
      dtype: [float16, bfloat16]
      when: count > 1000
      where: "(actual != 0) & (abs(actual) < 1.2 * abs(expected))"
    - op: scatter_add
      check: [double_backward, identity]
      dtype: [float16, bfloat16]
      regime: positive
      when: count > 1000
      max_error: {float16: 0.016, bfloat16: 0.8}
    - {op: embedding, check: backward, dtype: float16, when: np.prod(shape) > 1000, max_error: 0.057}
    - {op: gather, check: backward, dtype: float16, when: np.prod(index_shape) > 1000, max_error: 0.037}
  symptom: {max_error: {float16: 1, bfloat16: 1.3}}
  example: scatter_add/axis=-1,count=32003,shape=[1,1,2]/bfloat16/periodic
  finding: {input: "1000 ones added to one element, bfloat16", actual: "256", right: "1000"}

selu-constants-are-short:
  kind: accuracy
  cause: >-
    selu has alpha = 1.67326 and scale = 1.0507, which are right to six digits.
  versions: "==0.32.5"
  match:
    - {op: selu, check: [forward, backward, double_backward, jvp], dtype: float64}
    - {op: selu, check: [forward, backward, double_backward, jvp], dtype: float32, max_error: 6.2e-6, where: x <= 0}
  symptom: {max_error: 5.8e-6}
  example: selu/shape=[1],x=[1.0]/float64
  finding: {input: "selu(1), float64", actual: "1.0507", right: "1.050700987"}

small-determinant-overflows-in-half:
  kind: accuracy
  cause: >-
    For a small matrix slogdet takes the logarithm of the determinant itself, which overflows float16, as does its
    square in the second derivative.
  versions: "==0.32.5"
  match:
    - {op: logdet, check: forward, dtype: float16, regime: [large, pm1e3, spread], when: n <= 3}
    - op: logdet
      check: [backward, double_backward, jvp]
      dtype: float16
      regime: [large, pm1e3, spread]
      when: n <= 3
      max_error: 1.3
  symptom: {non_finite: true}
  example: logdet/batch=[2,3],n=3/float16/pm1e3
  finding: {input: "[[300, 0], [0, 300]], float16", actual: "inf", right: "11.41"}

softmax-accumulates-in-half:
  kind: accuracy
  cause: >-
    Unless it is called with precise=True, softmax over the last axis sums its exponentials in the 16-bit dtype.
  versions: "==0.32.5"
  match:
    - op: softmax
      check: forward
      dtype: [float16, bfloat16]
      when: "axis == -1 and shape[-1] > 1000"
      where: actual > expected
    - op: softmax
      check: [backward, double_backward, jvp]
      dtype: [float16, bfloat16]
      when: "axis == -1 and shape[-1] > 1000"
      max_error: {float16: 1.3, bfloat16: 12000}
  symptom: {max_error: {float16: 11, bfloat16: 95}}
  example: softmax/shape=[1,1,2,32003]/bfloat16/periodic
  finding: {input: "32003 equal values, bfloat16", actual: "0.003906", right: "3.125e-05"}

stft-reflects-beyond-the-signal:
  kind: convention
  cause: >-
    A reflection that is longer than the signal is not refused.
  versions: "==0.32.5"
  match: {op: stft, check: invalid, variant: reflection_longer_than_signal}
  symptom: {accepted: true}
  example: stft/float32
  finding: {input: "a signal that is shorter than half a frame", actual: "a spectrum", right: "an error"}

swiglu-gradient-overflows-in-half:
  kind: accuracy
  cause: >-
    The gradient in the gate forms gy * x * gate in float16, before the slope of the sigmoid would scale it down.
  versions: "==0.32.5"
  match: {op: swiglu, check: [backward, double_backward], dtype: float16}
  symptom: {non_finite: true, where: abs(x * gate) > 6000}
  example: swiglu/shape=[1],x=[1000.0],gate=[-300.0]/float16
  finding: {input: "gradient in the gate at x = 1000, gate = -300, float16", actual: "NaN", right: "0"}

tanh-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of tanh divides by cosh(x)². Its derivative is inf / inf once cosh(x) overflows.
  versions: "==0.32.5"
  match:
    - {op: tanh, check: double_backward, tensor: x, where: np.cosh(x) > limits.largest / 4}
    - {op: gelu, check: double_backward, dtype: float16, when: approximate, tensor: x, where: abs(x) > 5}
    - op: dense
      check: double_backward
      dtype: [float64, float32]
      regime: [pm1e3, spread]
      when: 'activation == "tanh"'
      tensor: [x, w, b]
    - op: gru
      check: double_backward
      regime: [huge, large, negative1e9, offset1e3, offset1e4, offset64, pm100, pm1e3, pm1e9, pm30, positive, spread]
      tensor: [x, w_x, w_h, b_x, b_h, h0]
    - op: lstm
      check: double_backward
      regime: [huge, large, negative1e9, offset1e3, offset1e4, offset64, pm100, pm1e3, pm1e9, pm30, positive, spread]
      when: 'activation == "tanh"'
      tensor: [x, w_x, w_h, b, h0, c0]
    - op: simple_rnn
      check: double_backward
      regime: [huge, large, negative1e9, offset1e3, offset1e4, offset64, pm100, pm1e3, pm1e9, pm30, positive, spread]
      when: 'activation == "tanh"'
      tensor: [x, w_x, w_h, b, h0]
  symptom: {non_finite: true}
  example: tanh/shape=[1],x=[100.0]/float32
  finding: {input: "second derivative at 100", actual: "NaN", right: "0"}

upsample-weights-are-float32:
  kind: accuracy
  cause: >-
    Upsample computes its positions and weights in float32, whatever the dtype of x.
  versions: "==0.32.5"
  match: {op: resize_bilinear, check: [forward, backward, double_backward, jvp], dtype: float64}
  symptom: {max_error: 2.2e-6}
  example: resize_bilinear/float64
  finding: {input: "the second of [0, 1] resized to 4 with aligned corners, float64", actual: "0.3333333433", right: "0.3333333333"}

upsample-widens-half:
  kind: convention
  cause: >-
    The float32 weights of Upsample promote a 16-bit result to float32.
  versions: "==0.32.5"
  match: {op: resize_bilinear, check: [forward, jvp], dtype: [float16, bfloat16]}
  symptom: {dtype: true}
  example: resize_bilinear/float16
  finding: {input: "a float16 image", actual: "float32", right: "float16"}

variance-overflows-in-half:
  kind: accuracy
  cause: >-
    var squares the deviations in float16, and rounds their sum to float16 before it divides by the count.
  versions: "==0.32.5"
  match:
    - {op: [std, var], check: forward, dtype: float16, regime: [pm1e3, spread], where: np.isinf(actual)}
    - {op: var, check: [double_backward, jvp], dtype: float16, regime: spread, tensor: [y, gy]}
    - op: std
      check: [backward, double_backward, jvp]
      dtype: float16
      regime: [pm1e3, spread]
      max_error: 1.3
      where: "(actual == 0) | ~np.isfinite(actual)"
    - op: batch_norm
      check: [forward, backward, jvp]
      dtype: float16
      regime: [pm1e3, spread]
      when: training
      max_error: 1.7
      non_finite: false
    - {op: batch_norm, check: double_backward, dtype: float16, regime: [pm1e3, spread], when: training, max_error: 1.5}
  symptom: {non_finite: true}
  example: var/shape=[8],x=[100,-100,100,-100,100,-100,100,-100]/float16
  finding: {input: "variance of eight values of ±100, float16", actual: "inf", right: "10000"}

window-too-large-is-accepted:
  kind: convention
  cause: >-
    A window that is larger than the padded input is not refused.
  versions: "==0.32.5"
  match:
    op: [avg_pool1d, avg_pool2d, avg_pool3d, conv2d, depthwise_conv2d, max_pool1d, max_pool2d, max_pool3d]
    check: invalid
    variant: [kernel_too_large, kernel_too_large_strided]
  symptom: {accepted: true}
  example: max_pool2d/size=[3,3]/float32
  finding: {input: "max pool of 3×3, window 4×4: the shape", actual: "[0, 0]", right: "an error"}

mish-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative of mish squares a cosh, which overflows for large x. The right value is 0.
  versions: "==0.32.5"
  match: {op: mish, check: double_backward}
  symptom: {non_finite: true, tensor: x, where: x > 2}
  example: mish/float32/huge
  finding: {input: "double backward on the case below, at x[0, 14]", actual: "NaN", right: "0"}

floordiv-rounds-the-quotient:
  kind: accuracy
  cause: >-
    floor_divide takes the floor of the rounded quotient, which is one too large where that rounds up to a whole number or
    underflows to -0.
  versions: "==0.32.5"
  match: {op: floor_divide, check: forward}
  symptom: {max_error: 1, where: actual == expected + 1}
  example: floor_divide/float32/quotients
  finding: {input: "forward on the case below, at y[0, 4]", actual: "3", right: "2"}

remainder-gradient-rounds-the-quotient:
  kind: accuracy
  cause: >-
    The slope of remainder in its divisor is the floor of a quotient in float16, which is rounded, and whose own derivative
    overflows.
  versions: "==0.32.5"
  match: {op: remainder, check: [backward, double_backward, jvp], dtype: float16, regime: [spread, positive]}
  symptom: {max_error: 0.05, non_finite: true, tensor: [b, y, gy]}
  example: remainder/float16/spread
  finding: {input: "backward on the case below", actual: "the gradient of b: the errors of all values together are larger than rounding ex", right: "a result"}

logarithm-base-is-float32:
  kind: accuracy
  cause: >-
    The derivatives of log2 and log10 hold the logarithm of the base in float32.
  versions: "==0.32.5"
  match: {op: [log2, log10], check: [backward, double_backward, jvp], dtype: float64}
  symptom: {max_error: 1.5e-7}
  example: log2/float64
  finding: {input: "backward on the case below, at x[0, 61]", actual: "1640.8823649352498", right: "1640.882386840633"}

sign-of-nan-is-zero:
  kind: convention
  cause: >-
    sign gives 0 for NaN, where NumPy and the array API give NaN.
  versions: "==0.32.5"
  match: {op: sign, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(x) & (actual == 0)}
  example: sign/float32/nan
  finding: {input: "forward on the case below, at y[0, 55]", actual: "0", right: "NaN"}

addmm-jvp-ignores-its-factors:
  kind: bug
  cause: >-
    The forward-mode rule of addmm leaves out alpha and beta.
  versions: "==0.32.5"
  match: {op: addmm, check: jvp, when: alpha != 1 or beta != 1}
  symptom: {max_error: 50}
  example: addmm/alpha=-0.5/float32
  finding: {input: "jvp on the case below, at y[0, 4]", actual: "-18.53881", right: "8.021755"}

pow-slope-overflows-near-zero:
  kind: accuracy
  cause: >-
    The gradient holds x ** (p - 1) in float16, which overflows for a small x where p times it still fits.
  versions: "==0.32.5"
  match: {op: pow, check: backward, dtype: float16, regime: subnormal, when: exponent is None}
  symptom: {non_finite: true, tensor: x, where: "np.maximum(abs(p), 1) * x ** (p - 1) > 6e4"}
  example: pow/float16/subnormal
  finding: {input: "gradient of x ** (1/32) at 2⁻²⁰, float16", actual: "inf", right: "21247"}

hardswish-overflows-before-dividing:
  kind: accuracy
  cause: >-
    x is multiplied by up to 6 before the division by 6, which overflows in the last sixth of the range.
  versions: "==0.32.5"
  match: {op: hardswish, check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: x > limits.largest / 6}
  example: hardswish/float32/huge_tiny
  finding: {input: "hardswish(1e38), float32", actual: "inf", right: "1e38"}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==0.32.5"
  match:
    - {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b, where: np.isinf(actual)}
    - {op: div, dtype: float16, regime: promoted_far, when: scalar_b, where: actual == 0}
  symptom: {non_finite: true, max_error: 1.5}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "0.5 in float16 times 98304.0", actual: "inf", right: "49152"}

zero-heads-or-groups-kill-the-process:
  kind: bug
  cause: >-
    Attention with no heads, and a convolution with no groups, end in an integer division by zero before any check refuses
    them.
  versions: "==0.32.5"
  match:
    - {op: scaled_dot_product_attention, when: heads == 0}
    - {op: depthwise_conv2d, when: channels == 0}
  symptom: {crash: true}
  example: scaled_dot_product_attention/heads=0/float32/empty
  finding: {input: "attention on q, k and v of shape (1, 0, 2, 4)", actual: "SIGFPE", right: "an empty result, or an exception"}
