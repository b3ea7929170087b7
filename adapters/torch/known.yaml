atan-gradient-squares-x:
  kind: accuracy
  cause: The gradient divides by 1 + x², which overflows float16 from 256 on.
  versions: "==2.13.*"
  match: {op: atan, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, spread]}
  symptom: {max_ratio: 13, where: (abs(x) > 255) & (actual == 0)}
  example: atan/shape=[3],x=[100,260,260]/float16
  finding: {input: "gradient of atan at 300, float16", actual: "0", right: "1.11e-05"}

atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin. Within 0.004 of it, the
    reciprocal does.
  versions: "==2.13.*"
  match:
    - {op: atan2, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
    - {op: atan2, check: [backward, jvp], dtype: float16, regime: [positive, small, subnormal], non_finite: true, where: "np.hypot(a, b) < 0.008"}
  symptom: {max_error: 1.5, where: "np.hypot(a, b) > 250"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "gradient in a at (300, 300), float16", actual: "0", right: "0.001667"}

atan2-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative passes through 1 / (a² + b²)², which overflows float16 within 1/16 of the origin.
  versions: "==2.13.*"
  match:
    - {op: atan2, check: double_backward, dtype: float16}
  symptom: {non_finite: true, where: "np.hypot(a, b) < 0.125"}
  example: atan2/shape_a=[1],shape_b=[1],a=0.03,b=0.03/float16
  finding: {input: "second derivative in a at (0.03, 0.03), float16", actual: "-inf", right: "-555"}

attention-turns-nan-query-into-zeros:
  kind: convention
  cause: >-
    The default CPU kernel gives zeros for a query that holds a NaN, as it does for one that sees no key, so the NaN is
    hidden. The math backend gives NaN.
  versions: "==2.13.*"
  match: {op: scaled_dot_product_attention, check: forward, regime: nan, not_variant: math}
  symptom: {non_finite: true, where: np.isnan(expected) & (actual == 0)}
  example: scaled_dot_product_attention/float32/nan
  finding: {input: "q = [NaN, 1], with two keys and values of ones", actual: "[0, 0]", right: "[NaN, NaN]"}

attention-lets-hidden-nan-through:
  kind: convention
  cause: >-
    A boolean mask, and in the math backend a causal one too, is applied by adding -inf to the scores, so a key that holds
    a NaN or inf spoils the queries that do not see it.
  versions: "==2.13.*"
  match:
    - {op: packed_attention, check: forward, regime: [nan, inf], where: "np.isnan(actual) & ~np.isfinite(k + v).all()"}
    - {op: scaled_dot_product_attention, check: forward, regime: [nan, inf], when: masking == "boolean"}
    - {op: scaled_dot_product_attention, check: forward, regime: [nan, inf], when: masking == "causal", variant: math}
  symptom: {non_finite: true, where: "np.isnan(actual) & ~np.isfinite(k + v).all((2, 3), keepdims=True).repeat(group, 1)"}
  example: scaled_dot_product_attention/batch=1,features=1,heads=1,k=[1,NaN],keys=2,masking=causal,q=1,queries=1,v=1/float32/nan
  finding: {input: "one query, which sees the first of the keys [1, NaN]; values of ones", actual: NaN, right: "1"}

batch-norm-gradient-misreads-batch-of-one:
  kind: bug
  cause: >-
    For a batch of one, the backward pass reads a channels-last x or upstream gradient in the wrong order when the
    batch axis has an unusual stride, although that stride addresses nothing. With the usual stride it is right.
  versions: "==2.13.*"
  match:
    - {op: instance_norm, check: backward, gy_layout: channels_last, when: "shape[0] == 1"}
    - {op: batch_norm, check: backward, layout: channels_last, when: "shape[0] == 1 and len(shape) > 2"}
    - {op: batch_norm, check: backward, gy_layout: channels_last, when: "shape[0] == 1 and len(shape) > 2"}
  symptom: {max_error: 10}
  example: batch_norm/shape=[1,2,2,2]/float32/gy:channels_last
  finding: {input: "gradient of the bias for gy = 1 to 8 as (1, 2, 2, 2), with strides (2, 1, 4, 2)", actual: "[14, 22]", right: "[10, 26]"}

batch-norm-second-derivative-underflows:
  kind: accuracy
  cause: >-
    The second derivative holds 1 / std² and 1 / std³ in float16. For deviations of hundreds or more they are subnormal
    or 0, so the terms that they scale are inexact or lost.
  versions: "==2.13.*"
  match:
    - {op: instance_norm, check: double_backward, dtype: float16, regime: [huge, pm100, pm1e3, spread]}
    - {op: batch_norm, check: double_backward, dtype: float16, regime: [huge, pm100, pm1e3, spread], when: training}
  symptom: {max_ratio: 5, tensor: [x, w]}
  example: batch_norm/shape=[9,19]/float16/pm1e3
  finding: {input: "100 times the second derivative of y[0] in x[0], at x = [-300, 0, 300], float16", actual: "0.000297", right: "0.000340"}

celu-gradient-rounds-alpha:
  kind: accuracy
  cause: >-
    The derivative takes 1 / alpha from alpha rounded to float32, whatever the dtype.
  versions: "==2.13.*"
  match:
    - {op: celu, check: [backward, double_backward, jvp], dtype: float64, when: alpha != float(np.float32(alpha))}
  symptom: {max_error: 1e-4}
  example: celu/alpha=0.3,shape=[1],x=-1/float64
  finding: {input: "gradient at x = -1, alpha 0.3, float64", actual: "0.0356739966548857", right: "0.0356739933472524"}

col2im-accumulates-in-half:
  kind: accuracy
  cause: fold adds the patches that overlap one by one, in the tensor's own 16-bit dtype.
  versions: "==2.13.*"
  match:
    - {op: col2im, check: forward, dtype: [float16, bfloat16], when: np.prod(kernel) > 100, max_ratio: 10, max_error: 0.5}
    - {op: col2im, check: forward, dtype: [float16, bfloat16], regime: spread}
  symptom: {max_ratio: 1.5}
  example: col2im/batch=1,channels=1,kernel=[16,16],size=[31,31],x=0.1/float16
  finding: {input: "a pixel under nine patches that hold 2,048 and eight ones, float16", actual: "2048", right: "2056"}

convolution-filter-gradient-accumulates-in-half:
  kind: accuracy
  cause: The gradient of the filter is added up over the batch one sample at a time, in its own 16-bit dtype.
  versions: "==2.13.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, conv_transpose1d, conv_transpose2d]
    check: [backward, double_backward]
    dtype: [float16, bfloat16]
    when: batch > 100
  symptom: {tensor: w, max_ratio: {float16: 110, bfloat16: 20}}
  example: conv2d/batch=4099,bias=false,channels=1,filters=1,kernel=[1,1],size=[1,1],x=1.0/float16/positive
  finding: {input: "gradient of sum(y) in a 1×1 filter, 4,099 samples of 1, float16", actual: "2048", right: "4100"}

cosh-overflows-early:
  kind: accuracy
  cause: >-
    The vector kernel of cosh or sinh returns inf where exp(x) overflows, though the result, half of that, still fits.
    The scalar kernel, which takes short tensors, is right.
  versions: "==2.13.*"
  match:
    - {op: cosh, check: [forward, double_backward], dtype: [float32, bfloat16], regime: [huge, pm100, spread]}
    - {op: sinh, check: [forward, double_backward], dtype: [float32, bfloat16], regime: [huge, pm100, spread]}
  symptom: {non_finite: true, where: (abs(x) > 88) & np.isinf(actual) & (actual * expected > 0)}
  example: cosh/shape=[64],x=89/float32/pm100
  finding: {input: "64 values of 89, float32", actual: inf, right: "2.2448e38"}

gelu-of-infinity-is-nan:
  kind: convention
  cause: >-
    On some processors, the exact gelu gives NaN for +inf in float32. It does not on an AMD EPYC with AVX2.
  versions: "==2.13.*"
  match:
    - {op: gelu, check: forward, dtype: float32, regime: inf, when: not approximate}
    - {op: geglu, check: forward, dtype: float32, regime: inf, when: not approximate, where: gate == np.inf}
  symptom: {non_finite: true, where: x == np.inf}
  example: gelu/shape=[2],x=[Infinity,1]/float32/inf
  finding: {input: "[inf, 1], float32", actual: NaN, right: inf}

gelu-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative multiplies powers of x by a density or a slope of tanh that is already 0. In float16
    the powers overflow, which gives inf * 0.
  versions: "==2.13.*"
  match:
    - {op: geglu, check: double_backward, dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread], tensor: gate, where: abs(gate) > 30}
    - {op: gelu, check: double_backward, dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
    - {op: gelu, check: double_backward, dtype: float16, regime: [offset64, pm100], when: approximate}
  symptom: {non_finite: true, tensor: x, where: abs(x) > 30}
  example: gelu/shape=[1],x=300/float16
  finding: {input: "second derivative at x = 300, float16", actual: "NaN", right: "0"}

grid-sample-second-derivative-mixes-dtypes:
  kind: bug
  cause: >-
    With reflection padding and a 16-bit dtype, the second derivative of bilinear sampling scatters values of
    another dtype.
  versions: "==2.13.*"
  match:
    - {op: grid_sample, check: double_backward, dtype: [float16, bfloat16], when: padding == "reflection" and mode == "bilinear"}
  symptom: {exception: "Expected self.dtype to be equal to src.dtype"}
  example: grid_sample/padding=reflection/float16
  finding: {input: "second derivative with reflection padding, float16", actual: "RuntimeError", right: "a result"}

group-norm-second-derivative-is-uncentred:
  kind: accuracy
  cause: >-
    The differentiable backward of group_norm works on rounded sums of x itself, where layer_norm centres x first.
    It loses accuracy where a group's spread is small beside its mean, as some are among thousands of pairs.
  versions: "==2.13.*"
  match: {op: group_norm, check: double_backward, dtype: [float16, bfloat16], when: "np.prod(shape[1:]) <= 4 * groups"}
  symptom: {max_ratio: 4, max_share: 0.2%}
  example: group_norm/shape=[4099,2,1,2]/bfloat16/positive
  finding: {input: "the JVP at x = [0.305, 0.340] along [-1.02, -1.16], by double backward, bfloat16", actual: "[-8, 8]", right: "[0.12, -0.12]"}

group-norm-channels-last-jvp-raises:
  kind: bug
  cause: The forward-mode rule takes a view that channels-last strides do not allow, after a good forward pass.
  versions: "==2.13.*"
  match:
    - {op: group_norm, check: jvp, layout: channels_last, when: axis == 1 and len(shape) == 4}
    - {op: group_norm, check: jvp, when: axis == -1 and len(shape) == 4}
  symptom: {exception: "RuntimeError: view size is not compatible"}
  example: group_norm/axis=-1,groups=1,shape=[1,2,2,2]/float32
  finding: {input: "JVP for x of shape (1, 2, 2, 2), channels-last", actual: RuntimeError, right: a tangent}

group-norm-channels-last-variance-cancels:
  kind: accuracy
  cause: >-
    The kernel for channels-last data loses the variance of values far from zero, with an error that grows as the
    square of their mean. The same values in C order are right.
  versions: "==2.13.*"
  match:
    - {op: group_norm, regime: [offset64, offset1e3, offset1e4, negative1e9], layout: channels_last, when: axis == 1 and len(shape) == 4}
    - {op: group_norm, regime: [offset64, offset1e3, offset1e4], when: axis == -1 and len(shape) == 4}
  symptom: {max_ratio: 1e13, non_finite: true, tensor: [y, x, w, gy]}
  example: group_norm/groups=1/float32/in:channels_last/offset1e3
  finding: {input: "y[0] for 1000 + arange(32) / 32 as (1, 2, 4, 4), channels-last, one group, float32", actual: "-1.370", right: "-1.679"}

group-norm-channels-last-weight-gradient-crashes:
  kind: bug
  cause: >-
    For channels-last x that needs no gradient, the backward pass to the weight or the bias kills the process with
    SIGSEGV. The same call in C order is right.
  versions: "==2.13.*"
  match:
    - {op: group_norm, check: backward, variant: ["only:w", "only:b"], when: axis == -1 and len(shape) == 4}
  symptom: {crash: true}
  example: group_norm/axis=-1,groups=1,shape=[1,2,2,2]/float32
  finding: {input: "gradient of the weight alone, for x = gy = 0 to 7 as (1, 2, 2, 2), channels-last", actual: SIGSEGV, right: "[-3.055, 21.385]"}

hardsigmoid-gradient-is-float32:
  kind: accuracy
  cause: The derivative of hardsigmoid is 1/6 rounded to float32, in float64 too.
  versions: "==2.13.*"
  match: {op: hard_sigmoid, check: [backward, jvp], dtype: float64}
  symptom: {max_error: 1e-7}
  example: hard_sigmoid/shape=[1],x=0/float64
  finding: {input: "gradient at x = 0, float64", actual: "0.1666666716337204", right: "0.16666666666666666"}

inverse-hyperbolic-gradient-squares-x:
  kind: accuracy
  cause: >-
    The gradients of asinh and acosh are rsqrt(x² ± 1), and x² overflows float16 from 256 on.
  versions: "==2.13.*"
  match:
    - {op: [asinh, acosh], check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {max_error: 1, where: (abs(x) > 255) & (actual == 0)}
  example: asinh/shape=[1],x=300/float16
  finding: {input: "gradient of asinh at 300, float16", actual: "0", right: "0.003333"}

jvp-through-lu-has-no-jvp:
  kind: bug
  cause: >-
    The forward-mode rules of linalg.solve, det and slogdet read the LU factors, which are declared not
    differentiable. A second pass, forward or reverse, therefore misses how they depend on the matrix.
  versions: "==2.13.*"
  match:
    - {op: slogdet, check: jvp, variant: forward_over_forward, where: actual == 0}
    - {op: slogdet, check: double_backward, variant: reverse_over_forward, where: actual == 0}
    - {op: det, check: jvp, variant: forward_over_forward, max_error: 10}
    - {op: det, check: double_backward, variant: reverse_over_forward, max_error: 10}
    - {op: solve, check: jvp, variant: forward_over_forward, where: actual != 0}
    - {op: logdet, check: jvp, variant: forward_over_forward, where: actual == 0}
    - {op: solve, check: double_backward, variant: reverse_over_forward, tensor: a, where: actual != 0}
    - {op: logdet, check: double_backward, variant: reverse_over_forward, tensor: a, where: actual == 0}
  symptom: {max_error: 2}
  example: logdet/a=2,n=1/float64
  finding: {input: "the JVP of the JVP of slogdet([[2]])", actual: "0", right: "-0.25"}

label-smoothing-sums-in-half:
  kind: accuracy
  cause: The log-probabilities are summed into float16 before they are divided by the number of classes, and overflow.
  versions: "==2.13.*"
  match: {op: cross_entropy, check: [forward, jvp], dtype: float16, regime: [pm1e3, spread], when: label_smoothing > 0}
  symptom: {non_finite: true}
  example: cross_entropy/batch=1,classes=10,label_smoothing=0.2,target=[0],x=[10000,0,0,0,0,0,0,0,0,0]/float16
  finding: {input: "logits of 10,000 and nine zeros, target 0, smoothing 0.2, float16", actual: inf, right: "1800"}

layer-norm-parameter-gradients-accumulate-in-half:
  kind: accuracy
  cause: >-
    The gradients of the weight and the bias are added up one row at a time, in their own 16-bit dtype. Each thread has
    its own sum, so more threads lose less.
  versions: "==2.13.*"
  match:
    - {op: add_layer_norm, check: backward, dtype: [float16, bfloat16], when: "np.prod(shape[:-1]) > 100"}
    - {op: layer_norm, check: backward, dtype: [float16, bfloat16], when: "np.prod(shape[:axis]) > 100"}
  symptom: {tensor: [w, b], max_ratio: {float16: 110, bfloat16: 20}}
  example: layer_norm/shape=[32003,1,1,2]/float16/periodic
  finding: {input: "gradient of sum(y) in the bias, 4,099 rows, one thread, float16", actual: "2048", right: "4100"}

logaddexp-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient is 1 / (1 + exp(b - a)). Where that exponential overflows the gradient is still right, but its
    own derivative is 0 * inf.
  versions: "==2.13.*"
  match:
    - {op: logaddexp, check: double_backward, regime: [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread, negative1e9]}
    - {op: logaddexp, check: double_backward, dtype: float16, regime: [large, offset64, pm30]}
  symptom: {non_finite: true, tensor: [a, b], where: abs(a - b) > 5}
  example: logaddexp/shape_a=[1],shape_b=[1],a=0,b=100/float32
  finding: {input: "second derivative in a at (0, 100), float32", actual: "NaN", right: "0"}

mse-jvp-overflows-in-half:
  kind: accuracy
  cause: Each element's term of the JVP is held in float16, and overflows before the mean is taken.
  versions: "==2.13.*"
  match: {op: mse_loss, check: [jvp, double_backward], dtype: float16, regime: spread, when: reduction != "none"}
  symptom: {non_finite: true, tensor: [y, gy]}
  example: mse_loss/float16/spread
  finding: {input: "JVP along [2, 2] at x = [20000, -20000], target 0, float16", actual: NaN, right: "0"}

norm-derivatives-cube-inverse-deviation:
  kind: accuracy
  cause: >-
    The JVP and the second derivative of layer_norm, group_norm and batch_norm hold 1 / std³ in float16, where it
    overflows for a standard deviation below 0.025. Among thousands of short rows, some have one so small.
  versions: "==2.13.*"
  match:
    - {op: add_layer_norm, check: [double_backward, jvp], dtype: float16, when: "shape[-1] <= 4 and eps < 1e-3", max_share: 20%}
    - {op: instance_norm, check: [double_backward, jvp], dtype: float16, when: "np.prod(shape[2:]) <= 4 and eps < 1e-3", max_share: 20%}
    - {op: [layer_norm, group_norm], check: [double_backward, jvp], dtype: float16, regime: small, when: eps < 1e-3}
    - {op: layer_norm, check: [double_backward, jvp], dtype: float16, when: "np.prod(shape[axis:]) <= 4 and eps < 1e-3", max_share: 20%}
    - {op: group_norm, check: [double_backward, jvp], dtype: float16, when: "np.prod(shape[1:]) <= 4 * groups and eps < 1e-3", max_share: 20%}
    - {op: batch_norm, check: [double_backward, jvp], dtype: float16, regime: small, when: training and eps < 1e-3}
  symptom: {non_finite: true}
  example: layer_norm/affine=false,shape=[2],x=[-0.02,0.02]/float16
  finding: {input: "JVP along [1, 0] at x = [-0.02, 0.02], float16", actual: "[-inf, inf]", right: "[0.602, -0.602]"}

norm-derivatives-leave-half-range:
  kind: accuracy
  cause: >-
    The JVP and the second derivative of layer_norm and group_norm leave float16's range on the way for deviations of
    hundreds or more: the JVP loses its variance term, and the second derivative is NaN. Forward and backward are right.
  versions: "==2.13.*"
  match:
    - {op: add_layer_norm, check: double_backward, dtype: float16, regime: [huge, pm100, pm1e3, spread], tensor: [x, residual, w, "gy[0]"]}
    # In a row of three, the lost term is as large as the result.
    - {op: layer_norm, check: jvp, dtype: float16, regime: pm1e3, when: "shape == [3]", non_finite: false, max_error: 1.1}
    - {op: [layer_norm, group_norm], check: double_backward, dtype: float16, regime: [huge, pm100, pm1e3, spread]}
    - {op: [layer_norm, group_norm], check: jvp, dtype: float16, regime: [huge, pm100, pm1e3, spread], non_finite: false}
  symptom: {max_ratio: 250, max_error: 0.9, non_finite: true, tensor: [y, x, w, gy]}
  example: layer_norm/affine=false,shape=[3],x=[-1000,0,1000]/float16
  finding: {input: "JVP along [1, 0, 0] at x = [-1000, 0, 1000], float16", actual: "[0.0008, -0.0004, -0.0004]", right: "[0.0002, -0.0004, 0.0002]"}

norm-forward-over-forward-is-wrong:
  kind: bug
  cause: >-
    The JVP of the JVP of layer_norm, and of batch_norm in training, is wrong without any error. The first JVP and the
    reverse-mode second derivative are right, and so is group_norm. The gradient of the JVP is wrong too.
  versions: "==2.13.*"
  match:
    - {op: [add_layer_norm, instance_norm], check: jvp, variant: forward_over_forward}
    - {op: [add_layer_norm, instance_norm], check: double_backward, variant: reverse_over_forward, tensor: [x, residual]}
    - {op: layer_norm, check: jvp, variant: forward_over_forward}
    - {op: batch_norm, check: jvp, variant: forward_over_forward, when: training}
    - {op: layer_norm, check: double_backward, variant: reverse_over_forward, tensor: x}
    - {op: batch_norm, check: double_backward, variant: reverse_over_forward, when: training, tensor: x}
  symptom: {max_error: 0.9}
  example: layer_norm/affine=false,shape=[3],x=[1,2,4]/float64
  finding: {input: "second derivative of y[0] in x[0], at x = [1, 2, 4]", actual: "0.3818", right: "0.19635"}

pow-mixed-derivative-at-exponent-zero:
  kind: bug
  cause: >-
    The gradient in x is masked to 0 where the exponent is 0, which also removes its derivative in the exponent,
    1 / x.
  versions: "==2.13.*"
  match:
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent is None}
    - {op: pow, check: jvp, variant: forward_over_forward, regime: [zeros, one_zero, integers, spread], when: exponent is None}
  symptom: {max_error: 10, tensor: [p, y], where: p == 0}
  example: pow/shape=[1],x=2,p=0/float64
  finding: {input: "∂²/∂x∂p at x = 2, p = 0", actual: "0", right: "0.5"}

pow-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The factors of p (p - 1) x^(p - 2) are formed in float16, where one overflows though the product fits: the
    power for small x, or p (p - 1) for large p.
  versions: "==2.13.*"
  match:
    - {op: pow, check: double_backward, dtype: float16, when: exponent is None}
  symptom: {non_finite: true, max_share: 90%}
  example: pow/shape=[1],x=0.001,p=0.0004/float16
  finding: {input: "second derivative in x at x = 0.001, p = 0.0004, float16", actual: "-inf", right: "-398"}

pow-slope-overflows-near-zero:
  kind: accuracy
  cause: >-
    In the slope p x^(p - 1), the power is formed in float16. It overflows for x below about 1.5e-5, although a small p
    brings the slope back in range.
  versions: "==2.13.*"
  match: {op: pow, check: [backward, jvp], dtype: float16, regime: [small, subnormal], when: exponent is None}
  symptom: {non_finite: true, where: abs(x) < 1e-4}
  example: pow/float16/small
  finding: {input: "JVP in x at x = 1e-5, p = 0.01, float16", actual: inf, right: "890"}

prod-accumulates-in-half:
  kind: accuracy
  cause: Partial products are held in float16, so one can overflow although the whole product is in range.
  versions: "==2.13.*"
  match: {op: prod, check: forward, dtype: float16, regime: [large, huge, spread]}
  symptom:
    non_finite: true
    where: |
      along = tuple(axis) if isinstance(axis, list) else axis
      large = np.prod(np.maximum(abs(x), 1), along, keepdims=True) > limits.largest / 16
      return (large if expected.ndim == x.ndim else large.reshape(expected.shape)) & ~(actual * expected < 0)
  example: prod/shape=[3],x=[1000,1000,0.01]/float16
  finding: {input: "[1000, 1000, 0.01], float16", actual: inf, right: "10,000"}

product-derivatives-divide-by-x:
  kind: accuracy
  cause: >-
    The derivatives of prod and cumprod divide the whole product by each factor. They are inf or NaN wherever that
    product overflows, and inexact or zero where it underflows.
  versions: "==2.13.*"
  match:
    - {op: cumprod, check: double_backward, dtype: float16, regime: spread, where: ~np.isfinite(actual)}
    - {op: [prod, cumprod], check: [backward, double_backward, jvp], dtype: float16, regime: [large, huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread]}
    - {op: [prod, cumprod], check: [backward, double_backward, jvp], regime: [offset1e3, offset1e4, pm1e3, pm1e9, negative1e9], dtype: [float64, float32, bfloat16]}
    - {op: prod, check: [backward, double_backward, jvp], dtype: float16, regime: small, max_ratio: 30, non_finite: false}
    - {op: prod, check: [backward, double_backward, jvp], dtype: float16, when: "axis is None or axis == -1 and 14 < shape[-1] < 100", max_ratio: 30, non_finite: false}
  symptom:
    non_finite: true
    max_error: 1
    where: |
      along = tuple(axis) if isinstance(axis, list) else axis
      large = np.prod(np.maximum(abs(x), 1), along, keepdims=True) > limits.largest / 16
      small = np.prod(np.minimum(abs(x), 1), along, keepdims=True) < limits.smallest_normal
      large, small = (v if expected.ndim == x.ndim else v.reshape(expected.shape) for v in (large, small))
      return np.where(np.isfinite(actual), small, large & ~(actual * expected < 0))
  example: cumprod/shape=[2],x=[1000,1000]/float16
  finding: {input: "gradient of the last running product of [1000, 1000], float16", actual: "[inf, inf]", right: "[1000, 1000]"}

recurrent-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative of a recurrent layer holds its intermediates in float16. With inputs near 1e4 they
    overflow and leave NaN, where the same values give a finite result in a wider dtype.
  versions: "==2.13.*"
  match: {op: [lstm, gru, simple_rnn], check: double_backward, dtype: float16, regime: [spread, pm1e3, offset1e3, offset1e4]}
  symptom: {non_finite: true, tensor: [x, w_x, w_h, b, b_x, b_h, h0, c0]}
  example: lstm/float16/spread
  finding: {input: "an LSTM's second derivative in x, with sizes from 1e-4 to 1e4", actual: NaN, right: "4.4e-08"}

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==2.13.*"
  match:
    - {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
  symptom: {max_ratio: {float16: 50, bfloat16: 15}, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

softplus-is-linear-past-threshold:
  kind: convention
  cause: >-
    By default softplus returns x where beta x exceeds 20. The rest, up to 2e-9, shows in float64.
  versions: "==2.13.*"
  match:
    - {op: softplus, dtype: float64, regime: [large, huge, pm30, spread]}
  symptom: {max_ratio: 5e6, where: beta * x > 20}
  example: softplus/shape=[1],x=21/float64
  finding: {input: "x = 21, float64", actual: "21", right: "21.000000000758256"}

std-second-derivative-overflows-in-half:
  kind: accuracy
  cause: The second derivative holds its intermediates in float16, where they overflow for deviations in the thousands.
  versions: "==2.13.*"
  match: {op: std, check: double_backward, dtype: float16, regime: [pm1e3, spread], when: axis is None}
  symptom: {non_finite: true, tensor: [x, gy]}
  example: std/axis=null,ddof=1,keepdims=true/float16/spread
  finding: {input: "Hessian times [8, 0, 0] at x = [-10000, 0, 10000], float16", actual: NaN, right: "[5.4e-5, -1.1e-4, 5.4e-5]"}

stft-spreads-gradient-over-broadcast-rows:
  kind: convention
  cause: >-
    Uncentred, torch.stft frames its input with as_strided, whose derivatives treat elements that share memory as one
    variable. Each row of an expanded input gets the rows' mean gradient; their sum is right.
  versions: "==2.13.*"
  match: {op: stft, check: [backward, double_backward], layout: broadcast, when: not center}
  symptom:
    max_error: 1.5
    tensor: [x, gy]
    # The rows of x's gradient still have the right sum.
    where: expected.shape != x.shape or np.allclose(actual.sum(0), expected.sum(0), 0, 50 * limits.u * abs(expected).max())
  example: stft/center=false,fft_size=4,hop=4,samples=4,window=rectangular,window_size=4/float32/in:broadcast
  finding:
    input: "the gradient of row 0's first bin in ones(1, 4).expand(2, 4), with a rectangular window of 4"
    actual: "0.5 in both rows"
    right: "1 in row 0, and 0 in row 1"

trigamma-series-is-short:
  kind: accuracy
  cause: >-
    trigamma, the second derivative of lgamma, uses the same six steps and short expansion in float64 as in
    float32, which gives nine digits.
  versions: "==2.13.*"
  match:
    - {op: lgamma, check: double_backward, dtype: float64}
    - {op: lgamma, check: jvp, variant: forward_over_forward, dtype: float64}
  symptom: {max_error: 1e-8}
  example: lgamma/shape=[1],x=1/float64
  finding: {input: "second derivative at x = 1, float64", actual: "1.6449340676383375", right: "1.6449340668482264"}

unfused-swiglu-derivative-overflows:
  kind: accuracy
  cause: >-
    Written as silu(gate) * x, the derivative multiplies x by gate before the slope of the sigmoid. In float16
    that product overflows where the slope is 0, which gives inf * 0.
  versions: "==2.13.*"
  match:
    - {op: swiglu, check: double_backward, dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {non_finite: true, tensor: gate, where: abs(x * gate) > 500}
  example: swiglu/shape=[1],x=1000,gate=-1000/float16
  finding: {input: "second derivative in gate at x = 1000, gate = -1000, float16", actual: "NaN", right: "0"}

grid-sample-addresses-pixels-in-int16:
  kind: bug
  cause: >-
    The CPU kernel holds a pixel's offset in an integer as wide as the dtype. In 16 bits that wraps past 32,767, so a larger
    image is read, and its gradient written, outside the tensor.
  versions: "==2.13.*"
  match: {op: grid_sample, dtype: [float16, bfloat16], when: "shape[2] * shape[3] > 32768"}
  # What lies outside the tensor may be anything, another input included.
  symptom:
    max_ratio: 1e300
    non_finite: true
    changed: true
    crash: true
    # Only if some sample reaches a pixel whose offset does not fit.
    where: |
      column, row = np.moveaxis((np.clip(grid, -1, 1) + 1) / 2 * shape[:1:-1], -1, 0)
      is_read = (abs(grid[..., 0]) < 1.01) | (padding != "zeros")
      return np.any(is_read & ((np.floor(row) + 1) * shape[3] + column > 32767))
  example: grid_sample/shape=[2,2,257,257]/float16/smooth
  finding: {input: "float16, 129 × 256, the last row ones, sampled there", actual: "0, or a crash", right: "1"}

vector-norm-sums-in-sequence:
  kind: accuracy
  cause: >-
    linalg.vector_norm adds its terms one after another in a few float32 lanes, where sum adds in a cascade. Over 2²⁴ terms
    it loses about 1%.
  versions: "==2.13.*"
  match: {op: norm, check: forward, dtype: float32, regime: vast}
  symptom: {max_error: 15%}
  example: norm/shape=[1,1,1,16777217]/float32/vast
  finding: {input: "2²⁴ values of 0.1", actual: "405.75", right: "409.6"}

forward-mode-overwrites-saved-exp:
  kind: bug
  cause: >-
    The forward-mode rules of logsumexp, softmax and log_softmax multiply an exp in place, after autograd has saved it. The
    gradient of their tangent therefore raises.
  versions: "==2.13.*"
  match:
    op: [logsumexp, logcumsumexp, softmax, log_softmax, cross_entropy, linear_cross_entropy, scaled_dot_product_attention,
      packed_attention, expert_routing]
    check: double_backward
    variant: reverse_over_forward
  symptom: {exception: modified by an inplace operation.*output 0 of Exp}
  example: logsumexp/float32
  finding: {input: "gradient of the tangent of logsumexp at x = [1, 2], along [1, 0]", actual: "RuntimeError", right: "[0.1966, -0.1966]"}

logsumexp-gradient-subtracts-rounded-result:
  kind: accuracy
  cause: >-
    The gradient is exp(x - y). At large x the logarithm of the sum is rounded out of y, so the weights of equal values no
    longer add up to 1.
  versions: "==2.13.*"
  match:
    # The right second derivative in x is about 0 here, so only the error's own size bounds it.
    - {op: logcumsumexp, check: double_backward, dtype: [float64, float32], regime: negative1e9, max_error: 1e8, where: "abs(actual - expected) < min(100, 1e11 * limits.u)"}
    - {op: logcumsumexp, check: [backward, double_backward], dtype: float64, regime: [pm1e9, negative1e9], max_error: 1e-5, where: "abs(x).max() > 16"}
    - {op: logcumsumexp, check: [backward, double_backward], dtype: float32, regime: [pm1e9, negative1e9], where: "abs(x).max() > 16"}
    - {op: logcumsumexp, check: [backward, double_backward], dtype: [float16, bfloat16], regime: [pm1e3, spread], where: "abs(x).max() > 16"}
    - {op: logcumsumexp, check: double_backward, dtype: float16, regime: large, max_share: 5%, where: "abs(x).max() > 16"}
    - {op: logsumexp, check: [backward, double_backward], regime: [pm1e3, pm1e9, negative1e9, spread, offset1e3, offset1e4]}
  symptom: {max_error: 100, where: actual != 0}
  example: logsumexp/shape=[2],x=1e8/float32
  finding: {input: "gradient at [1e8, 1e8], float32", actual: "[1, 1]", right: "[0.5, 0.5]"}

cumprod-forward-over-forward-at-zero:
  kind: bug
  cause: >-
    The forward-mode rule of cumprod has a branch for the first zero of a row, whose own JVP lacks the terms that pair that
    zero with the other factors.
  versions: "==2.13.*"
  match: {op: cumprod, check: jvp, variant: forward_over_forward, regime: [zeros, one_zero]}
  symptom: {max_error: 1.5, where: "np.cumsum(x == 0, axis) > 0"}
  example: cumprod/shape=[3],x=[0,2,3]/float32/zeros
  finding: {input: "last output's JVP of the JVP at x = [0, 2, 3], both directions ones", actual: "5", right: "10"}

causal-attention-scales-its-mask:
  kind: bug
  cause: >-
    The CPU kernel sets the hidden scores to -inf before it multiplies by the scale, so a scale of 0 turns them into NaN.
  versions: "==2.13.*"
  match: {op: scaled_dot_product_attention, when: masking == "causal" and scale == 0, not_variant: math}
  symptom: {non_finite: true, where: np.isnan(actual)}
  example: scaled_dot_product_attention/masking=causal,scale=0.0/float32
  finding: {input: "causal, scale 0, q = k = eye(2), v = [[1, 2], [3, 4]]", actual: "NaN in row 0", right: "[[1, 2], [2, 3]]"}

mul-rounds-first-scalar-operand:
  kind: accuracy
  cause: >-
    A 0-d float32 tensor is rounded to float16 if it is the first operand of a float16 product. As the second it keeps its
    value.
  versions: "==2.13.*"
  match: {op: mul, dtype: float16, regime: promoted_far, when: "shape_a == []"}
  symptom: {non_finite: true, where: np.isinf(actual)}
  example: mul/shape_a=[]/float16/a:float32/promoted_far
  finding: {input: "0-d float32 65536 times float16 [0.01]", actual: "inf", right: "655.5"}

gelu-ignores-strided-out:
  kind: bug
  cause: >-
    With an `out` that is not contiguous, the exact gelu computes into a copy and never writes that back.
  versions: "==2.13.*"
  match: {op: gelu, check: forward, variant: out_strided, when: not approximate}
  symptom: {max_error: 2, where: actual == 1}
  example: gelu/shape=[7]/float32
  finding: {input: "gelu([1, 2, 3, 4]) into every second element of ones", actual: "[1, 1, 1, 1]", right: "[0.841, 1.954, 2.996, 4.0]"}

avg-pool3d-ignores-strides-of-out:
  kind: bug
  cause: >-
    avg_pool3d writes its result densely from the first address of `out`, whatever strides that has.
  versions: "==2.13.*"
  match: {op: avg_pool3d, check: forward, variant: out_strided}
  symptom: {exception: wrote outside the elements of the view}
  example: avg_pool3d/float32
  finding: {input: "forward under out_strided on the case below", actual: "RuntimeError", right: "a result"}

tril-misplaces-batches-in-out:
  kind: bug
  cause: >-
    tril steps from one matrix of `out` to the next by the stride of the last batch axis alone. With two batch axes that do
    not merge, it writes to the wrong places, also past the end of the storage.
  versions: "==2.13.*"
  match: {op: [tril, triu], check: forward, variant: out_strided, when: len(shape) > 3}
  symptom: {exception: wrote outside the elements of the view, max_error: 2, where: actual == 1}
  example: tril/shape=[2,3,5,3]/float32
  finding: {input: "tril of a (2, 3, 5, 3) tensor into a view with its axes reversed", actual: "a corrupted heap", right: "the lower triangles"}

matmul-cannot-fold-strided-out:
  kind: bug
  cause: >-
    A batch times one matrix is computed with the batch folded into the rows, and the folded result is then copied into
    `out` without being unfolded.
  versions: "==2.13.*"
  match:
    - {op: matmul, check: forward, variant: out_strided, when: batch_a and not batch_b}
    - {op: dense, check: forward, variant: out_strided}
  symptom: {exception: The size of tensor a .* must match the size of tensor b}
  example: matmul/batch_a=[2],k=5,m=3,n=4/float32
  finding: {input: "forward under out_strided on the case below", actual: "RuntimeError", right: "a result"}

gather-misreads-expanded-int32-index:
  kind: bug
  cause: >-
    gather has a fast path for an index that is expanded along its last axes, and that reads int32 indices as int64. The
    gradient of scatter_add is such a gather.
  versions: "==2.13.*"
  match: {op: scatter_add, check: [backward, double_backward], regime: probe, variant: scatter_add}
  symptom: {max_error: 2, tensor: updates}
  example: scatter_add/float32/indices:int32/probe
  finding: {input: "gather of rows [1, 0] of [[0, 1, 2], [3, 4, 5]], by an expanded int32 index", actual: "[[3, 4, 5], [3, 4, 5]]", right: "[[3, 4, 5], [0, 1, 2]]"}

group-norm-weight-gradient-of-nothing:
  kind: convention
  cause: >-
    With no elements in a group the mean is NaN, and the gradient of the weight multiplies it by a sum of zero.
  versions: "==2.13.*"
  match: {op: group_norm, check: backward, regime: empty}
  symptom: {non_finite: true, tensor: w, where: expected == 0}
  example: group_norm/shape=[2,4,0,6]/float32/empty
  finding: {input: "backward on the case below, at w[0]", actual: "NaN", right: "0"}

hardswish-overflows-before-dividing:
  kind: accuracy
  cause: >-
    x is multiplied by up to 6 before the division by 6, which overflows in the last sixth of the range.
  versions: "==2.13.*"
  match: {op: hardswish, check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: x > limits.largest / 6}
  example: hardswish/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 5]", actual: "inf", right: "6.137963e+37"}

complex-power-of-zero-is-nan:
  kind: convention
  cause: >-
    A complex power is exp(p log x), which is NaN at x = 0 where the real one is 0 or 1.
  versions: "==2.13.*"
  match: {op: pow, dtype: complex, regime: zeros}
  symptom: {non_finite: true, where: x == 0}
  example: pow/p=0,shape=[1],x=0/complex64/zeros
  finding: {input: "(0 + 0j) ** (0 + 0j)", actual: "NaN", right: "1"}

det-has-no-derivative-at-singular-matrices:
  kind: bug
  cause: >-
    The derivative of det is taken as det(A) A⁻ᵀ, with a zero pivot replaced. Where the determinant is exactly 0, that gives
    0 in place of the cofactors, and a second derivative of NaN.
  versions: "==2.13.*"
  match:
    - {op: det, check: [backward, jvp], regime: [zeros, ties, pm30, integers, rank_deficient], where: "(actual == 0) & np.any(np.linalg.cond(a) > 1e6)"}
    - {op: det, check: double_backward, regime: zeros, non_finite: true, where: np.isnan(actual)}
  symptom: {max_error: 1}
  example: det/float64/rank_deficient
  finding: {input: "backward on the case below, at a[3, 0]", actual: "-0", right: "-3.506342"}

mish-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative of mish divides powers of exp(x), which overflow for large x. The right value is 0.
  versions: "==2.13.*"
  match: {op: mish, check: double_backward}
  symptom: {non_finite: true, tensor: x, where: x > 2}
  example: mish/float32/huge
  finding: {input: "double backward on the case below, at x[0, 14]", actual: "NaN", right: "0"}

copysign-gradient-divides-by-input:
  kind: accuracy
  cause: >-
    The gradient of copysign is g y / a, where ±g is meant. Its own derivative is a difference of two terms of size 1 / a,
    of which rounding is left, and NaN where a is 0 or tiny.
  versions: "==2.13.*"
  match: {op: copysign, check: double_backward, non_finite: true, where: (expected == 0) & (~np.isfinite(actual) & (abs(a) < 0.01) | (abs(actual * a) < 0.25))}
  symptom: {max_ratio: 1e9, tensor: a}
  example: copysign/float16
  finding: {input: "double backward on the case below, at a[1, 6]", actual: "0.0625", right: "0"}

remainder-of-overflowing-quotient:
  kind: accuracy
  cause: >-
    The vectorised fmod, which remainder calls too, gives NaN where the quotient is beyond the dtype's range.
  versions: "==2.13.*"
  match: {op: [fmod, remainder], check: forward, dtype: float32, regime: huge_tiny}
  symptom: {non_finite: true, where: abs(a / b) > 1e37}
  example: fmod/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 0]", actual: "NaN", right: "0"}

sign-of-nan-is-zero:
  kind: convention
  cause: >-
    sign gives 0 for NaN, where NumPy and the array API give NaN.
  versions: "==2.13.*"
  match: {op: sign, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(x) & (actual == 0)}
  example: sign/float32/nan
  finding: {input: "forward on the case below, at y[0, 55]", actual: "0", right: "NaN"}

sinc-has-no-second-derivative-at-zero:
  kind: bug
  cause: >-
    The derivative of sinc masks its quotient at 0 with a constant. Differentiated again it gives NaN in reverse mode and 0
    in forward mode, where -π² / 3 is right.
  versions: "==2.13.*"
  match:
    - {op: sinc, check: double_backward, regime: [zeros, one_zero, integers], non_finite: true}
    - {op: sinc, check: jvp, variant: forward_over_forward, max_error: 1}
  symptom: {non_finite: true, where: x == 0}
  example: sinc/float32/zeros
  finding: {input: "jvp under forward_over_forward on the case below, at y[2, 16]", actual: "0", right: "25.33953"}

sinc-second-derivative-divides-by-powers:
  kind: accuracy
  cause: >-
    The second derivative of sinc divides by powers of π x, which underflow for small x.
  versions: "==2.13.*"
  match:
    - {op: sinc, check: double_backward, dtype: float16, where: abs(x) < 0.05}
    - {op: sinc, check: double_backward, regime: spread, where: abs(x) < 1e-6}
  symptom: {non_finite: true}
  example: sinc/float16
  finding: {input: "double backward on the case below, at x[0, 40]", actual: "NaN", right: "5.603914"}

sinc-overflows-in-pi-x:
  kind: accuracy
  cause: >-
    sinc takes the sine of π x, which overflows in the last binades of the dtype.
  versions: "==2.13.*"
  match: {op: sinc, check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: abs(x) > 1e38}
  example: sinc/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 2]", actual: "NaN", right: "2.902169e-39"}

slice-scatter-under-vmap-keeps-stop:
  kind: bug
  cause: >-
    Under vmap, slice_scatter does not clip its end to the axis, as it and every slice do otherwise, and raises.
  versions: "==2.13.*"
  match: {op: slice_scatter, check: forward, variant: [vmap, vmap_first], when: "stop is not None and stop > shape[axis]"}
  symptom: {exception: Expected index .* to be no larger than self}
  example: slice_scatter/shape=[3,3]/float32
  finding: {input: "forward under vmap on the case below", actual: "RuntimeError", right: "a result"}

scatter-reduce-prod-has-zero-jvp:
  kind: bug
  cause: >-
    The forward-mode rule of scatter_reduce gives zeros for the reduction prod, without an error.
  versions: "==2.13.*"
  match: {op: put_along_axis, check: jvp, when: reduction == "mul"}
  symptom: {max_error: 1, where: actual == 0}
  example: put_along_axis/reduction=mul/float32
  finding: {input: "jvp on the case below, at y[4, 6]", actual: "0", right: "4.612007"}

argmax-under-vmap-drops-kept-axes:
  kind: bug
  cause: >-
    Under vmap, argmax and argmin over all axes with keepdim keep one axis, not all.
  versions: "==2.13.*"
  match: {op: [argmax, argmin], check: forward, variant: vmap, when: axis is None and keepdims}
  symptom: {shape: true}
  example: argmin/axis=null,keepdims=true/float32
  finding: {input: "forward under vmap on the case below", actual: "shape [1]", right: "[1, 1]"}

max-unpool-gradient-views-indices:
  kind: bug
  cause: >-
    The gradient of max_unpool2d takes a flat view of the indices, and raises if their strides do not allow one, after a
    good forward pass.
  versions: "==2.13.*"
  match: {op: max_unpool2d, check: [backward, double_backward], layout: [fortran, mixed, stepped, channels_last]}
  symptom: {exception: view size is not compatible}
  example: max_unpool2d/float32/in:mixed/gy:channels_last
  finding: {input: "backward on the case below", actual: "RuntimeError", right: "a result"}

fftfreq-ignores-strided-out:
  kind: bug
  cause: >-
    fftfreq writes its negative half as if `out` were contiguous, so it lands outside a strided view's elements.
  versions: "==2.13.*"
  match: {op: fftfreq, check: forward, variant: out_strided}
  symptom: {exception: wrote outside the elements of the view}
  example: fftfreq/float32
  finding: {input: "forward under out_strided on the case below", actual: "RuntimeError", right: "a result"}

quantize-under-vmap-shares-first-scale:
  kind: bug
  cause: >-
    vmap stacks the samples' quantised tensors, which quantises them all again by the scale and zero point of the first.
  versions: "==2.13.*"
  match: {op: quantize_linear, check: forward, variant: vmap, when: not per_channel}
  symptom: {max_error: 2, where: actual.any()}
  example: quantize_linear/float32
  finding: {input: "forward under vmap on the case below, at y[0, 8]", actual: "-100", right: "-21"}

eigh-jvp-gradient-is-nan:
  kind: bug
  cause: >-
    The forward-mode rule of eigh divides by the differences of the eigenvalues and only then clears the diagonal. The
    gradient of the tangent meets that 0 / 0.
  versions: "==2.13.*"
  match: {op: eigh, check: double_backward, variant: reverse_over_forward}
  symptom: {non_finite: true, tensor: a}
  example: eigh/float32
  finding: {input: "double backward under reverse_over_forward on the case below, at a[0, 0]", actual: "NaN", right: "4.986189"}

embedding-bag-max-skips-nan:
  kind: convention
  cause: >-
    In mode max, embedding_bag passes over a NaN that is not in the first row of its bag.
  versions: "==2.13.*"
  match: {op: embedding_bag, check: forward, regime: nan, when: mode == "max"}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: embedding_bag/lengths=[5],mode=max/float64/nan
  finding: {input: "forward on the case below, at y[0, 0]", actual: "0.3736726", right: "NaN"}

pdist-gradient-of-no-rows-crashes:
  kind: bug
  cause: >-
    The gradient of pdist for a matrix without rows kills the process with SIGSEGV.
  versions: "==2.13.*"
  match: {op: pdist, check: backward, regime: empty, when: m == 0}
  symptom: {crash: true}
  example: pdist/m=0/float32/empty
  finding: {input: "backward on the case below", actual: "SIGSEGV", right: "a result, or an exception"}

cdist-expands-the-square:
  kind: accuracy
  cause: >-
    Above 25 rows, cdist takes |a|² + |b|² - 2 a b by a matrix product, which cancels for near points.
  versions: "==2.13.*"
  match: {op: cdist, when: "p == 2 and max(m, n) > 25"}
  symptom: {max_ratio: 20, max_share: 1%}
  example: cdist/m=4099,n=1,width=2/float32/positive
  finding: {input: "forward on the case below, at y[2933, 0]", actual: "0.07722875", right: "0.07722505"}

cross-multiplies-in-half:
  kind: accuracy
  cause: >-
    cross rounds each product to float16 before it subtracts, so two that overflow give NaN.
  versions: "==2.13.*"
  match: {op: cross, check: forward, dtype: float16, regime: [pm1e3, spread, offset1e3, offset1e4]}
  symptom: {non_finite: true, where: "np.maximum(abs(np.roll(a, -1, -1) * np.roll(b, 1, -1)), abs(np.roll(a, 1, -1) * np.roll(b, -1, -1))) > limits.largest"}
  example: cross/float16/pm1e3
  finding: {input: "forward on the case below, at y[1, 1]", actual: "NaN", right: "0"}

normalize-rounds-its-norm:
  kind: accuracy
  cause: >-
    normalize divides by a norm in float16. Where that overflows, the whole row is 0.
  versions: "==2.13.*"
  match: {op: normalize, dtype: float16, regime: spread}
  symptom: {max_error: 1, where: "(actual == 0) & (np.linalg.norm(x, p, axis, keepdims=True) > limits.largest)"}
  example: normalize/p=1/float16/spread
  finding: {input: "forward on the case below, at y[1, 13]", actual: "0", right: "0.1260625"}

normalize-second-derivative-at-zero:
  kind: bug
  cause: >-
    Below eps, normalize is x / eps. At a row of zeros its second derivative is NaN, from the norm that eps has replaced.
  versions: "==2.13.*"
  match: {op: normalize, check: double_backward, regime: zeros, when: p == 2}
  symptom: {non_finite: true, tensor: x, where: x == 0}
  example: normalize/float32/zeros
  finding: {input: "double backward on the case below, at x[2, 0]", actual: "NaN", right: "0"}

logcumsumexp-jvp-adds-epsilon:
  kind: bug
  cause: >-
    The forward-mode rule of logcumsumexp shifts by the largest value of the whole axis and adds 1e-13 to the sum that it
    divides by. The tangents before a much larger value fall to 0.
  versions: "==2.13.*"
  match:
    - {op: logcumsumexp, check: jvp, dtype: float64, regime: [large, huge, pm30, pm100, pm1e3, pm1e9, negative1e9, spread]}
    - {op: logcumsumexp, check: jvp, dtype: float64, max_error: 1e-10}
    - {op: logcumsumexp, check: jvp, non_finite: true, where: "x < x.max(axis, keepdims=True) - 3"}
  symptom: {max_error: 1}
  example: logcumsumexp/float64/pm1e3
  finding: {input: "jvp on the case below, at y[0, 1]", actual: "0", right: "-0.9141226"}
