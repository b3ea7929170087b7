asin-is-a-short-polynomial:
  kind: accuracy
  cause: >-
    asin is a polynomial that is right to about 2e-8, in every dtype, and its derivatives are those of the polynomial.
    acos and atan are built on it.
  versions: "==0.14.*"
  match:
    - op: [acos, asin, atan]
      check: [backward, double_backward]
      regime: [integers, one_zero, spread, zeros]
      where: "(abs(x) < 4) & (abs(actual - expected) < 0.01)"
    - {op: [acos, asin], check: [forward, backward, double_backward], dtype: float64, max_error: 0.019}
    - {op: [acos, asin], check: [forward, backward, double_backward], dtype: float32, max_error: 0.02, where: abs(x) < 0.6}
    - op: atan
      check: [forward, backward, double_backward]
      dtype: [float64, float32]
      max_error: {float64: 0.019, float32: 0.014}
      where: abs(x) < 4
  symptom: {max_error: {float64: 1.3, float32: 1.3, float16: 0.0063}}
  example: asin/shape=[1],x=[0.5]/float64
  finding: {input: "asin(0.5), float64", actual: "0.5235987903", right: "0.5235987756"}

asinh-cancels:
  kind: accuracy
  cause: >-
    asinh is log(x + sqrt(x² + 1)). The sum cancels for a negative x, and x² overflows float16 from 256 on.
  versions: "==0.14.*"
  match:
    - op: asinh
      check: [forward, backward, double_backward]
      dtype: [float64, float32]
      max_error: {float64: 2.8e-9, float32: 0.057}
      where: x < -1
    - op: asinh
      check: [forward, backward, double_backward]
      dtype: float16
      max_error: 0.0035
      where: "(x < -1) | (x > 255)"
  symptom: {non_finite: true}
  example: asinh/shape=[1],x=[-10000.0]/float32
  finding: {input: "asinh(-1e4)", actual: "-inf", right: "-9.903"}

atan-goes-through-asin:
  kind: accuracy
  cause: >-
    atan is asin(x / sqrt(1 + x²)). For a large x the quotient rounds to 1, where the slope of asin is infinite, and x²
    may overflow.
  versions: "==0.14.*"
  match:
    - {op: atan, check: forward, regime: huge_tiny, max_error: 1, where: actual == 0}
    - {op: atan, check: [forward, backward, double_backward]}
  symptom: {non_finite: true, max_error: {float64: 0.98, float32: 0.3, float16: 0.014}, where: abs(x) >= 4}
  example: atan/shape=[1],x=[10000.0]/float32
  finding: {input: "gradient at 1e4", actual: "NaN", right: "1e-08"}

batch-norm-detaches-the-mean:
  kind: bug
  cause: >-
    nn.BatchNorm computes the variance around a detached mean. That leaves the gradient right, and drops a term of the
    second derivative.
  versions: "==0.14.*"
  match: {op: batch_norm, check: double_backward, when: training}
  symptom: {max_error: {float64: 0.09, float32: 0.4, float16: 0.32}, tensor: x}
  example: batch_norm/float64
  finding: {input: "second derivative of the first output in x[0], at [0, 1, 3]", actual: "0.2727", right: "0.1964"}

clipping-subtracts-two-relus:
  kind: accuracy
  cause: >-
    hardsigmoid and relu6, which hardswish uses, clip by subtracting one relu from another. For a large x the difference
    loses its digits.
  versions: "==0.14.*"
  match: {op: [hard_sigmoid, hardswish], check: [forward, backward, double_backward]}
  symptom: {non_finite: true, max_error: {float64: 7.2e-9, float32: 1.3, float16: 1.3}, where: x > 255}
  example: hard_sigmoid/shape=[1],x=[1000000000.0]/float32
  finding: {input: "hardsigmoid(1e9)", actual: "0", right: "1"}

comparisons-drop-nan:
  kind: convention
  cause: >-
    relu, sign and maximum select by one comparison, which is false for NaN.
  versions: "==0.14.*"
  match:
    - {op: sign, check: forward, regime: nan, where: np.isnan(x)}
    - {op: [elu, hard_sigmoid, relu], check: forward, regime: nan, where: np.isnan(x)}
    - {op: [maximum, minimum], check: forward, regime: nan, where: np.isnan(b)}
    - {op: [max, min, max_pool1d, max_pool2d, max_pool3d], check: forward, regime: nan, where: np.isnan(expected)}
  symptom: {non_finite: true}
  example: relu/float32/nan
  finding: {input: "relu(NaN)", actual: "0", right: "NaN"}

constant-division-is-not-folded:
  kind: bug
  cause: >-
    Its simplifier folds constant operands with a table of Python functions that lacks division, which some second
    derivatives of prod reach.
  versions: "==0.14.*"
  match: {op: prod, check: double_backward, when: "axis is None and shape == [2, 3, 2, 3]"}
  symptom: {exception: 'KeyError: Ops\.FDIV'}
  example: prod/axis=null,keepdims=true,shape=[2,3,2,3]/float32/spread
  finding: {input: "second derivative of the product of a whole 2×3×2×3 tensor", actual: "KeyError", right: "a tensor"}

dilation-of-zero-is-accepted:
  kind: convention
  cause: >-
    A dilation of 0 is not refused.
  versions: "==0.14.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "dilation 0", actual: "a tensor", right: "an error"}

elu-gradient-is-zero-at-zero:
  kind: bug
  cause: >-
    elu is relu(x) - alpha * relu(1 - exp(x)), and relu has the gradient 0 at 0. With alpha = 1, elu is differentiable
    there.
  versions: "==0.14.*"
  match: {op: elu, check: [backward, double_backward]}
  symptom: {max_error: {float64: 1.2, float32: 1.3, float16: 1.2}, where: x == 0}
  example: elu/shape=[1],x=[0.0]/float32
  finding: {input: "gradient at 0", actual: "0", right: "1"}

elu-gradient-overflows:
  kind: accuracy
  cause: >-
    exp(x) is computed for every x, and the derivative of the unused branch is 0 * exp(x), which is NaN once that
    overflows.
  versions: "==0.14.*"
  match:
    - {op: [elu, selu], check: [backward, double_backward], where: x > np.log(limits.largest) - 1}
    - {op: celu, check: [backward, double_backward], where: x / alpha > np.log(limits.largest) - 1}
  symptom: {non_finite: true}
  example: elu/shape=[1],x=[100.0]/float32
  finding: {input: "gradient at 100", actual: "NaN", right: "1"}

elu-takes-the-wrong-branch-in-half:
  kind: accuracy
  cause: >-
    elu and celu choose their branch by exp(x) - 1 and not by x, and near 0 that rounds to 0.
  versions: "==0.14.*"
  match: {op: [celu, elu], check: [backward, double_backward], dtype: float16}
  symptom: {max_error: 600, where: "(x != 0) & (abs(x) < 0.0005)"}
  example: elu/shape=[1],x=[-0.0001]/float16
  finding: {input: "gradient of elu at -1e-4, float16", actual: "0", right: "1"}

erf-is-a-short-polynomial:
  kind: accuracy
  cause: >-
    erf is an approximation that is right to about 1.5e-7, in every dtype, and its derivatives are those of the
    approximation. The exact gelu is built on it.
  versions: "==0.14.*"
  match:
    - op: erf
      check: [backward, double_backward]
      regime: [integers, one_zero, spread, zeros]
      where: "(abs(x) < 6) & (abs(actual - expected) < 0.01)"
    - op: gelu
      check: double_backward
      regime: [integers, one_zero, spread, zeros]
      when: not approximate
      max_error: 1.3
      where: "(abs(x) < 9) & (abs(actual - expected) < 0.01)"
    - op: erf
      check: [forward, backward, double_backward]
      dtype: [float64, float32]
      max_error: {float64: 0.02, float32: 0.028}
      where: abs(x) < 6
    - {op: erf, check: double_backward, dtype: float16, max_error: 0.005, where: abs(x) < 0.05}
    - {op: erf, check: forward, dtype: float16, regime: subnormal, max_error: 30, where: abs(actual) < 0.001}
    - op: gelu
      check: [forward, backward, double_backward]
      dtype: [float64, float32]
      when: not approximate
      max_error: {float64: 1.3e-5, float32: 1.8e-5}
      where: abs(x) < 9
  symptom: {max_error: {float64: 1.3, float32: 1.3, float16: 0.0047}}
  example: erf/shape=[1],x=[0.5]/float64
  finding: {input: "erf(0.5), float64", actual: "0.5205000163", right: "0.5204998778"}

gelu-cube-overflows-in-half:
  kind: accuracy
  cause: >-
    The derivatives of the approximate gelu multiply 0 by x², which overflows float16 from 256 on.
  versions: "==0.14.*"
  match: {op: gelu, check: [backward, double_backward], dtype: float16, when: approximate}
  symptom: {non_finite: true, where: abs(x) > 140}
  example: gelu/approximate=true,shape=[1],x=[300.0]/float16
  finding: {input: "gradient at 300, float16", actual: "NaN", right: "1"}

gradient-through-sign-is-zero-at-zero:
  kind: bug
  cause: >-
    erf and asin are sign(x) times a function of abs(x), so their gradient at 0 is 0. acos, atan and the exact gelu are
    built on them.
  versions: "==0.14.*"
  match:
    - {op: [acos, asin, atan, erf], check: [backward, double_backward]}
    - {op: gelu, check: double_backward, when: not approximate, max_error: {float64: 1.3, float32: 1.3, float16: 0.8}}
  symptom: {max_error: 1.3, where: x == 0}
  example: erf/shape=[1],x=[0.0]/float32
  finding: {input: "gradient of erf at 0", actual: "0", right: "1.128"}

groups-need-not-divide-channels:
  kind: convention
  cause: >-
    nn.GroupNorm reshapes each sample into its groups, and does not check that they divide the channels.
  versions: "==0.14.*"
  match: {op: group_norm, check: invalid, variant: groups_do_not_divide_channels}
  symptom: {accepted: true}
  example: group_norm/float32
  finding: {input: "groups that do not divide the channels", actual: "a tensor", right: "an error"}

hyperbolic-overflows-early:
  kind: accuracy
  cause: >-
    sinh and cosh halve exp(x) after it has overflowed.
  versions: "==0.14.*"
  match: {op: [cosh, sinh], check: [forward, double_backward]}
  symptom: {non_finite: true, where: abs(x) > np.log(limits.largest)}
  example: cosh/shape=[1],x=[89.0]/float32
  finding: {input: "cosh(89)", actual: "inf", right: "2.245e+38"}

index-out-of-range-selects-nothing:
  kind: convention
  cause: >-
    An index is compared with each position to make a mask, so one that is out of range selects nothing.
  versions: "==0.14.*"
  match:
    op: [cross_entropy, embedding, gather, get_item, scatter_add]
    check: invalid
    variant: [index_too_large, index_negative, list_out_of_range, target_too_large]
  symptom: {accepted: true}
  example: gather/float32
  finding: {input: "element 5 of [1, 2]", actual: "[0]", right: "an error"}

infinite-maximum-is-subtracted:
  kind: convention
  cause: >-
    logaddexp and logsumexp subtract their largest operand, so an infinite one gives inf - inf. softplus and logsigmoid
    are built on the first.
  versions: "==0.14.*"
  match:
    - {op: [binary_cross_entropy_with_logits, log_sigmoid, softplus], check: forward, regime: inf}
    - {op: [logaddexp, logsumexp], check: forward, regime: masked}
  symptom: {non_finite: true, where: np.isinf(expected)}
  example: softplus/float32/inf
  finding: {input: "softplus(inf)", actual: "NaN", right: "inf"}

interpolation-weights-are-float32:
  kind: accuracy
  cause: >-
    interpolate computes its weights in float32, whatever the dtype of x.
  versions: "==0.14.*"
  match: {op: resize_bilinear, check: [forward, backward, double_backward], dtype: float64}
  symptom: {max_error: 2e-7}
  example: resize_bilinear/float64
  finding: {input: "the second of [0, 1] resized to 31 with aligned corners, float64", actual: "0.03333333507", right: "0.03333333333"}

logsumexp-fails-on-several-axes:
  kind: bug
  cause: >-
    Without keepdim, logsumexp gives its axes to squeeze, which takes only one. It is documented for several.
  versions: "==0.14.*"
  match: {op: logsumexp, check: [forward, backward, double_backward], when: "isinstance(axis, list) and not keepdims"}
  symptom: {exception: 'TypeError: .<=. not supported between instances of .int. and .tuple.'}
  example: logsumexp/axis=[0,-1],shape=[2,3,4,5]/float32
  finding: {input: "axis=(0, -1)", actual: "TypeError", right: "a tensor without those axes"}

negative-to-infinite-power-is-nan:
  kind: convention
  cause: >-
    pow counts an infinite exponent as a fraction, which a negative base does not have.
  versions: "==0.14.*"
  match: {op: pow, check: forward, regime: inf, when: exponent is None}
  symptom: {non_finite: true, where: "(x < 0) & np.isinf(p)"}
  example: pow/float32/inf
  finding: {input: "(-2) ** inf", actual: "NaN", right: "inf"}

pow-mixed-derivative-at-zeroth-power:
  kind: bug
  cause: >-
    Where p is 0, the gradient in x is replaced by p itself, whose derivative in p is 1 and not 1 / x.
  versions: "==0.14.*"
  match: {op: pow, check: double_backward, when: exponent is None}
  symptom: {max_error: {float64: 0.054, float32: 4.5, float16: 0.0099}, tensor: p, where: p == 0}
  example: pow/shape=[1],x=[4.0],p=[0.0]/float32
  finding: {input: "derivative of x ** p in x and then p, at (4, 0)", actual: "1", right: "0.25"}

pow-second-derivative-leaves-range-in-half:
  kind: accuracy
  cause: >-
    The second derivative passes through x ** p and x ** (p - 2) in float16, which leave its range where their multiples
    still fit.
  versions: "==0.14.*"
  match: {op: pow, check: double_backward, dtype: float16, when: exponent is None}
  symptom: {non_finite: true, where: "(np.maximum(x**p, x ** (p - 2)) > 6000) | (x > 255)"}
  example: pow/float16/spread
  finding: {input: "second derivative of x ** 0.05 at 0.003, float16", actual: "-inf", right: "about -3950"}

prod-accumulates-in-half:
  kind: accuracy
  cause: >-
    The running product is kept in float16, so it may overflow where the whole fits.
  versions: "==0.14.*"
  match: {op: prod, check: forward, dtype: float16, regime: spread}
  symptom: {non_finite: true}
  example: prod/axis=null,keepdims=true,shape=[2,3,2,3]/float16/spread
  finding: {input: "product of 300, 300, 64 ones and 0, float16", actual: "NaN", right: "0"}

product-gradient-divides-in-half:
  kind: accuracy
  cause: >-
    The gradient of a product is the product divided by each factor. In float16 the product, or 1 / x² in the second
    derivative, leaves the range.
  versions: "==0.14.*"
  match: {op: [cumprod, prod], check: [backward, double_backward], dtype: float16, regime: [pm1e3, spread]}
  symptom: {non_finite: true}
  example: cumprod/shape=[2],x=[300,300]/float16
  finding: {input: "gradient of the sum of cumprod([300, 300]), float16", actual: "[inf, inf]", right: "[301, 300]"}

product-second-derivative-at-two-zeros:
  kind: bug
  cause: >-
    With two zeros among the factors, the gradient is replaced by the constant 0, so the derivative in both zeros is
    lost.
  versions: "==0.14.*"
  match: {op: [cumprod, prod], check: double_backward}
  symptom: {max_error: 1.3, tensor: x, where: x == 0}
  example: cumprod/shape=[3],x=[0,0,3]/float64
  finding: {input: "row sums of the Hessian of the product of [0, 0, 3]", actual: "[0, 0, 0]", right: "[3, 3, 0]"}

rms-norm-computes-in-float32:
  kind: accuracy
  cause: >-
    nn.RMSNorm casts its input to float32, even from float64.
  versions: "==0.14.*"
  match: {op: rms_norm, check: [forward, backward, double_backward], dtype: float64}
  symptom: {max_error: 8e-7}
  example: rms_norm/float64
  finding: {input: "the first of [1, 2] with eps 0, float64", actual: "0.6324555278", right: "0.632455532"}

selu-constants-are-short:
  kind: accuracy
  cause: >-
    selu has alpha = 1.67326 and gamma = 1.0507 by default, which are right to six digits.
  versions: "==0.14.*"
  match:
    - {op: selu, check: [forward, backward, double_backward], dtype: float64}
    - {op: selu, check: [forward, backward, double_backward], dtype: float32, max_error: 6.2e-6, where: x <= 0}
  symptom: {max_error: 5.8e-6}
  example: selu/shape=[1],x=[1.0]/float64
  finding: {input: "selu(1), float64", actual: "1.0507", right: "1.050700987"}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    sigmoid is 1 / (1 + exp(-x)). Once exp(-x) overflows, its second derivative multiplies inf by 0. tanh, silu and gelu
    are built on it.
  versions: "==0.14.*"
  match:
    - {op: [sigmoid, silu], check: double_backward, where: -x > np.log(limits.largest) - 1}
    - {op: tanh, check: double_backward, where: -2 * x > np.log(limits.largest) - 2}
    - {op: swiglu, check: double_backward, where: -gate > np.log(limits.largest) - 1}
    - {op: gelu, check: double_backward, when: approximate, where: x < -4}
    - {op: glu, check: double_backward, where: np.min(x) < 1 - np.log(limits.largest)}
    - op: dense
      check: double_backward
      regime: [huge, offset64, offset1e3, offset1e4, pm100, pm1e3, pm1e9, negative1e9, spread]
      when: activation in ("sigmoid", "tanh")
      where: -2 * np.min(x @ w) > np.log(limits.largest) - 2
  symptom: {non_finite: true}
  example: sigmoid/shape=[1],x=[-100.0]/float32
  finding: {input: "second derivative at -100", actual: "NaN", right: "3.7e-44"}

sine-reduces-32-bits:
  kind: accuracy
  cause: >-
    From 30 on, sin reduces its argument from only the first 32 bits of its fraction, even in float64. cos, tan and the
    derivatives are built on it.
  versions: "==0.14.*"
  match:
    - {op: [cos, sin, tan], check: [forward, backward, double_backward], dtype: float64, regime: [negative1e9, pm1e9]}
    - op: [cos, sin, tan]
      check: [forward, backward, double_backward]
      dtype: float64
      max_error: 0.00046
      where: abs(x) > 28
  symptom: {max_error: 1.9}
  example: sin/shape=[1],x=[1000.1]/float64
  finding: {input: "sin(1e9 + 0.1), float64", actual: "0.5458434494", right: "0.6267656644"}

small-results-cancel:
  kind: accuracy
  cause: >-
    These are built from exp, log and sin with no expm1 or log1p: tanh is 2 sigmoid(2x) - 1, cos is sin(π/2 - x), and so
    on. A result near 0 is then the difference of two numbers near 1.
  versions: "==0.14.*"
  match:
    - {op: mish, check: forward, dtype: float16, regime: large, max_error: 0.001}
    - {op: [asinh, atanh, sinh, tanh], check: forward, dtype: float16, regime: subnormal, max_error: 1.3, where: actual == 0}
    - {op: cosh, check: backward, dtype: float16, regime: subnormal, max_error: 1.3, where: actual == 0}
    - op: [asinh, atanh, cos, cosh, sin, sinh, tan, tanh]
      check: [forward, backward, double_backward]
      dtype: [float64, float32]
      where: "(abs(x) < 0.05) & (abs(actual - expected) < 20 * limits.u)"
    - {op: asinh, check: double_backward, dtype: float16, regime: [positive, spread], max_error: 0.0055}
    - {op: binary_cross_entropy_with_logits, check: backward, dtype: float64, regime: small, when: soft, tensor: target}
  symptom: {max_error: {float64: 9.5e-14, float32: 1.3}}
  example: tanh/shape=[1],x=[1e-08]/float32
  finding: {input: "tanh(1e-8)", actual: "0", right: "1e-08"}

stride-of-zero-is-accepted:
  kind: convention
  cause: >-
    A transposed convolution uses its stride only where it is above 1, so 0 acts as 1.
  versions: "==0.14.*"
  match: {op: [conv_transpose1d, conv_transpose2d], check: invalid, variant: stride_zero}
  symptom: {accepted: true}
  example: conv_transpose1d/float32
  finding: {input: "stride 0", actual: "a tensor", right: "an error"}

swiglu-gradient-overflows-in-half:
  kind: accuracy
  cause: >-
    The derivatives in the gate form x * gate in float16, before the slope of the sigmoid would scale it down.
  versions: "==0.14.*"
  match: {op: swiglu, check: double_backward, dtype: float16}
  symptom: {non_finite: true, where: abs(x * gate) > 6000}
  example: swiglu/shape=[1],x=[1000.0],gate=[1000.0]/float16
  finding: {input: "second derivative in the gate at x = gate = 1000, float16", actual: "NaN", right: "0"}

variance-squares-in-half:
  kind: accuracy
  cause: >-
    var squares the deviations in float16 before it widens them, and std takes the root of a variance that is held in
    float16.
  versions: "==0.14.*"
  match:
    - {op: std, check: forward, dtype: float16, regime: [pm1e3, spread], where: np.isinf(actual)}
    - op: std
      check: [backward, double_backward]
      dtype: float16
      regime: [pm1e3, spread]
      max_error: 1.3
      where: actual == 0
      non_finite: false
  symptom: {non_finite: true}
  example: std/shape=[2],x=[300,-300]/float16
  finding: {input: "std of [300, -300], float16", actual: "inf", right: "300"}

einsum-mislabels-a-diagonal:
  kind: bug
  cause: >-
    For an index that is repeated in one operand, einsum moves the diagonal to the last axis, and leaves its letter where
    it was. With a later index in that operand, the two are swapped.
  versions: "==0.14.*"
  match: {op: einsum, when: equation == "iij->ji"}
  symptom: {shape: true, max_error: 2.5}
  example: einsum/equation="iij->ji"/float32
  finding: {input: '"iij->ji" of shape (3, 3, 7)', actual: "shape (3, 7)", right: "shape (7, 3)"}

attention-lets-hidden-nan-through:
  kind: convention
  cause: A causal mask is applied by adding -inf to the scores, so a key that holds a NaN spoils the queries that do not see it.
  versions: "==0.14.*"
  match: {op: scaled_dot_product_attention, check: forward, regime: [nan, inf], when: masking == "causal"}
  symptom: {non_finite: true, where: "np.isnan(actual) & ~np.isfinite(k + v).all((2, 3), keepdims=True).repeat(group, 1)"}
  example: scaled_dot_product_attention/batch=1,features=1,heads=1,k=[1,NaN],keys=2,masking=causal,q=1,queries=1,v=1/float32/nan
  finding: {input: "one query, which sees the first of the keys [1, NaN]; values of ones", actual: NaN, right: "1"}

normalisation-squares-in-half:
  kind: accuracy
  cause: >-
    Batch, group and layer normalisation square the deviations in float16, which overflows from 256 on. The normalised
    values are then 0, and their derivatives 0 or NaN.
  versions: "==0.14.*"
  match: {op: [batch_norm, group_norm, layer_norm], dtype: float16, regime: [pm1e3, spread]}
  symptom: {non_finite: true, max_error: 1.8}
  example: layer_norm/affine=false,shape=[2],x=[-300,300]/float16
  finding: {input: "[-300, 300], float16", actual: "[0, 0]", right: "[-1, 1]"}

normalisation-gradient-overflows-for-small-variance:
  kind: accuracy
  cause: The derivatives of rsqrt(variance + eps) hold its higher powers in float16, which overflow where the values are nearly equal.
  versions: "==0.14.*"
  match:
    op: [group_norm, layer_norm]
    check: [backward, double_backward]
    dtype: float16
    when: shape[0] > 1000
  symptom: {non_finite: true, tensor: x, max_share: 5%}
  example: group_norm/shape=[4099,2,1,2]/float16/mass_rest
  finding: {input: "gradient of a group of two nearly equal values, float16", actual: NaN, right: "442.5"}

mish-of-infinity-is-nan:
  kind: convention
  cause: >-
    mish is built on a softplus that subtracts its infinite operand from itself.
  versions: "==0.14.*"
  match: {op: mish, check: forward, regime: inf}
  symptom: {non_finite: true, where: x == np.inf}
  example: mish/float32/inf
  finding: {input: "forward on the case below, at y[0, 5]", actual: "NaN", right: "inf"}

argmax-over-all-ignores-keepdim:
  kind: bug
  cause: >-
    Without an axis, argmax and argmin flatten the tensor and ignore keepdim.
  versions: "==0.14.*"
  match: {op: [argmax, argmin], check: forward, when: axis is None and keepdims}
  symptom: {shape: true}
  example: argmin/axis=null,keepdims=true/float32
  finding: {input: "forward on the case below", actual: "shape []", right: "[1, 1]"}

inverse-hyperbolics-square-x:
  kind: accuracy
  cause: acosh and asinh take the root of x² ∓ 1, and x² overflows float32 from 1.8e19 on.
  versions: "==0.14.*"
  match: {op: [acosh, asinh], check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: abs(x) > 1.8e19}
  example: acosh/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 0]", actual: "inf", right: "86.65641"}

pow-slope-overflows-near-zero:
  kind: accuracy
  cause: >-
    The gradient holds x ** (p - 1) in float16, which overflows for a small x where p times it still fits.
  versions: "==0.14.*"
  match: {op: pow, check: backward, dtype: float16, regime: subnormal, when: exponent is None}
  symptom: {non_finite: true, tensor: x, where: "np.maximum(abs(p), 1) * x ** (p - 1) > 6e4"}
  example: pow/float16/subnormal
  finding: {input: "backward on the case below, at x[0, 10]", actual: "-inf", right: "-762.096"}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==0.14.*"
  match: {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b}
  symptom: {non_finite: true, where: np.isinf(actual)}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "forward on the case below, at y[0, 0]", actual: "-inf", right: "-2260.5"}
