atan-gradient-squares-x:
  kind: accuracy
  cause: The gradient divides by 1 + x², which overflows float16 from 256 on.
  versions: "==0.10.*"
  match: {op: atan, check: [backward, jvp], dtype: float16, regime: [huge, spread]}
  symptom: {max_ratio: 13, where: abs(x) > 255}
  example: atan/shape=[3],x=[100,260,260]/float16
  finding: {input: "gradient of atan at 300, float16", actual: "0", right: "1.11e-05"}

atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin. Within 0.0002 of it,
    the sum is 0.
  versions: "==0.10.*"
  match:
    - op: atan2
      check: [backward, jvp]
      dtype: float16
      regime: spread
      non_finite: true
      where: np.where(np.isfinite(actual), np.hypot(a, b) > 250, np.hypot(a, b) < 2e-4)
    - {op: atan2, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {max_error: 1.5, where: "np.hypot(a, b) > 250"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "gradient in a at (300, 300), float16", actual: "0", right: "0.001667"}

atan2-second-derivative-leaves-range:
  kind: accuracy
  cause: >-
    The second derivative passes through (a² + b²) ** -2. In float16 that leaves the range within 1/16 of the
    origin and beyond 16, and in float32 beyond 3e9.
  versions: "==0.10.*"
  match:
    - {op: atan2, check: double_backward, dtype: float16}
    - {op: atan2, check: double_backward, dtype: [float32, bfloat16], regime: [negative1e9, pm1e9], non_finite: false, tensor: [a, b]}
  symptom: {non_finite: true, max_error: 1.5, where: "(np.hypot(a, b) < 0.125) | (np.hypot(a, b) > 10)"}
  example: atan2/shape_a=[1],shape_b=[1],a=0.01,b=0.01/float16
  finding: {input: "second derivative in a at (0.01, 0.01), float16", actual: "-inf", right: "-4998"}

attention-of-huge-scores-is-nan-under-jit:
  kind: accuracy
  cause: Under jit, and only there, finite scores near 1e9 can give NaN or wrong weights, although softmax subtracts their maximum.
  versions: "==0.10.*"
  match: {op: scaled_dot_product_attention, dtype: [float32, bfloat16], regime: [pm1e9, negative1e9]}
  symptom: {non_finite: true, max_ratio: 1e20}
  example: scaled_dot_product_attention/float32/pm1e9
  finding: {input: "q = 1e9 in six features, five unit normal keys, and values of 1", actual: NaN, right: "1"}

attention-softmax-is-float32:
  kind: accuracy
  cause: dot_product_attention casts its scores to float32 for the softmax, whatever their dtype.
  versions: "==0.10.*"
  match:
    - {op: attention, check: [backward, double_backward], dtype: float64, regime: [huge, pm100], max_ratio: 1e6, max_error: 1}
    - {op: attention, dtype: float64, max_ratio: 4e8}
    - {op: scaled_dot_product_attention, check: double_backward, dtype: float64, regime: spread, when: masking == "additive", max_error: 0.4}
    - {op: scaled_dot_product_attention, dtype: float64}
  symptom: {max_ratio: 4e8, max_error: 0.01}
  example: scaled_dot_product_attention/float64
  finding: {input: "unit normal values, float64", actual: "-0.37869184352", right: "-0.37869188335"}

broadcast-gradient-accumulates-in-half:
  kind: accuracy
  cause: >-
    The gradient of a broadcast operand, such as a bias, is lax.reduce_sum in the 16-bit dtype, where jnp.sum would widen to
    float32. XLA adds runs of up to 32 along each axis, and rounds after every term.
  versions: "==0.10.*"
  match:
    - {op: [meshgrid, outer], check: backward, dtype: [float16, bfloat16], regime: periodic, max_ratio: 3}
    - op: [add, sub, mul, div, atan2, hypot, logaddexp, maximum, minimum, where, fmod, remainder]
      check: backward
      dtype: [float16, bfloat16]
      when: np.prod(shape_a) > 1000 * np.prod(shape_b)
    - {op: prelu, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 1000, tensor: w, max_ratio: 3}
    # The terms cancel there, so the loss can be as large as the sum.
    - {op: batch_norm, check: backward, dtype: bfloat16, regime: initialised, when: "shape[0] > 1000", max_ratio: 3, max_error: 1.5}
    - {op: depthwise_conv2d, check: backward, dtype: bfloat16, regime: mass_first, when: bias and max(size) > 1000, tensor: b, max_ratio: 3, max_error: 0.95}
    - op: [axiswise_bias, axiswise_scale, batch_norm]
      check: backward
      dtype: [float16, bfloat16]
      when: np.prod(shape) > 1000 * shape[axis]
    - {op: layer_norm, check: backward, dtype: float16, when: "affine and np.prod(shape[:axis]) > 1000"}
    - {op: layer_norm, check: backward, dtype: bfloat16, variant: stable, when: "affine and np.prod(shape[:axis]) > 1000"}
    - {op: layer_norm, check: backward, dtype: bfloat16, when: "affine and np.prod(shape[:axis]) > 1000", tensor: b}
    - {op: dense, check: backward, dtype: [float16, bfloat16], when: "bias and np.prod(leading) > 1000", tensor: b}
    - {op: local_conv2d, check: backward, dtype: [float16, bfloat16], when: "bias and batch > 1000", tensor: b}
    - op: [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, depthwise_conv2d]
      check: backward
      dtype: [float16, bfloat16]
      when: bias and batch * np.prod(size) > 1000
      tensor: b
    # The mean or the sum of a long row is broadcast back over it.
    - {op: layer_norm, check: backward, dtype: [float16, bfloat16], regime: periodic, when: "np.prod(shape[axis:]) > 1000", max_ratio: 3}
    - {op: [softmax, log_softmax], check: backward, dtype: [float16, bfloat16], regime: periodic, max_ratio: 3}
    # A short sum is one run, whose error is near the limit.
    - op: [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, depthwise_conv2d]
      check: backward
      dtype: [float16, bfloat16]
      when: bias and batch * np.prod(size) > 16
      max_ratio: 3
      tensor: b
    - op: [axiswise_bias, axiswise_scale, batch_norm]
      check: backward
      dtype: [float16, bfloat16]
      when: np.prod(shape) > 32 * shape[axis]
      max_ratio: 3
  symptom: {max_ratio: 7, max_error: 0.8}
  example: add/shape_a=[32003,1,1,1],shape_b=[1,1,1]/float16/periodic
  finding: {input: "gradient of a bias under 4,096 upstream values of 0.53, bfloat16", actual: "2064", right: "2176"}

cumprod-overflows-before-a-zero:
  kind: accuracy
  cause: >-
    Running products are held in float16. One that has overflowed gives NaN at a later zero, or stays infinite where
    small factors bring it back in range.
  versions: "==0.10.*"
  match: {op: cumprod, check: forward, dtype: float16, regime: [huge, spread]}
  symptom: {non_finite: true, where: "np.cumprod(np.maximum(abs(x), 1), axis) > limits.largest"}
  example: cumprod/shape=[3],x=[1000,1000,0]/float16
  finding: {input: "[1000, 1000, 0], float16", actual: "[1000, inf, NaN]", right: "[1000, inf, 0]"}

cumsum-accumulates-in-half:
  kind: accuracy
  cause: XLA scans tiles of 16, then their totals in the same way, and rounds to the 16-bit dtype after every term.
  versions: "==0.10.*"
  match:
    - {op: cumsum, dtype: [float16, bfloat16], when: "shape[axis] > 1000"}
    - {op: cumsum, dtype: [float16, bfloat16], when: "shape[axis] > 32", max_ratio: 2}
  symptom: {max_ratio: 4, max_error: 0.8}
  example: cumsum/axis=0,shape=[32003,1,1,2]/bfloat16/periodic
  finding: {input: "the last running sum of 4,096 values of 1.03, bfloat16", actual: "4128", right: "4224"}

depthwise-convolution-leaks-nan-across-channels:
  kind: convention
  cause: >-
    In float64 on the CPU, a grouped convolution with one input channel a group lets an inf or NaN in one channel
    reach the outputs of the others. float32 and float16 keep the channels apart, as do wider groups.
  versions: "==0.10.*"
  match:
    - {op: depthwise_conv2d, check: forward, dtype: float64, regime: [inf, nan]}
    - {op: [conv1d, conv2d, conv3d], check: forward, dtype: float64, regime: [inf, nan], when: groups > 1 and channels == 1}
  symptom: {non_finite: true, max_share: 90%}
  example: depthwise_conv2d/float64/nan
  finding: {input: "channel 0 all NaN, channel 1 all ones, 2×2 filters of ones, float64", actual: "[NaN, NaN]", right: "[NaN, 4]"}

div-gradient-squares-divisor:
  kind: accuracy
  cause: >-
    The derivative of a / b in b is -a * b ** -2, and b * b leaves float16's range for b above 256 or
    below 1/256, long before the result does. hypot divides its smaller operand by its larger, and softmax divides by a
    row's sum. The gradients of log, log1p, rsqrt and atan are quotients, so their second derivatives have the same fault.
  versions: "==0.10.*"
  match:
    - {op: [log2, log10], check: double_backward, dtype: float16, regime: [huge, offset1e3, pm1e3, spread], tensor: x}
    - {op: [reciprocal, softsign], check: [backward, double_backward, jvp], dtype: float16, regime: [pm1e3, spread], max_ratio: 40, non_finite: false}
    - {op: sinc, check: [backward, double_backward, jvp], dtype: float16, where: ~np.isfinite(actual) & (abs(x) < 0.05)}
    - {op: div, check: [backward, double_backward, jvp], dtype: float16, when: scalar_b is None and operands != "constant_b", where: (abs(b) < 0.05) | (abs(b) > 15)}
    - {op: hypot, check: [backward, double_backward, jvp], dtype: float16, where: "(np.hypot(a, b) < 0.1) | (np.hypot(a, b) > 15)"}
    - {op: softmax, check: [backward, double_backward, jvp], dtype: float16, when: "shape[axis] > 255", max_ratio: 10, max_error: 0.5, non_finite: false}
    - {op: log_softmax, check: double_backward, dtype: float16, when: "shape[axis] > 255", max_ratio: 4, non_finite: false}
    - {op: [log, log1p, rsqrt], check: double_backward, dtype: float16, regime: [huge, offset1e3, pm1e3, spread], tensor: x}
    - {op: atan, check: double_backward, dtype: float16, regime: [large, huge, offset64, pm30, pm100, spread], tensor: x}
  symptom: {non_finite: true, max_ratio: 500}
  example: div/a=300,b=300,shape_a=[1],shape_b=[1]/float16
  finding: {input: "gradient of a / b in b at a = b = 300, float16", actual: "0", right: "-0.00333"}

hypot-second-derivative-at-a-tie:
  kind: bug
  cause: >-
    hypot is differentiated through the maximum and minimum of |a| and |b|. Where they are equal both get half
    of each gradient, so their quotient looks constant.
  versions: "==0.10.*"
  match:
    - {op: hypot, check: double_backward, regime: [ties, integers, spread, pm30, pm100, pm1e3, pm1e9, offset1e3, offset1e4]}
    - {op: hypot, check: double_backward, dtype: [float16, bfloat16]}
    - {op: hypot, check: jvp, variant: forward_over_forward, regime: ties}
  symptom: {max_error: 10, where: abs(a) == abs(b)}
  example: hypot/shape_a=[1],shape_b=[1],a=1,b=1/float32
  finding: {input: "second derivative in a at (1, 1)", actual: "0", right: "0.3536"}

indices-are-not-checked:
  kind: convention
  cause: >-
    Compiled code cannot raise, so a subscript clamps an index that is out of range, take fills in NaN, and
    a scatter drops it. A negative index counts from the end.
  versions: "==0.10.*"
  match:
    - {op: get_item, check: invalid, variant: [integer_out_of_range, list_out_of_range]}
    - {op: embedding, check: invalid, variant: [index_negative, index_too_large]}
    - {op: [gather, scatter_add], check: invalid, variant: index_too_large}
  symptom: {accepted: true}
  example: get_item/index=integers/float32
  finding: {input: "[1, 2][2]", actual: "2", right: an error}

inverse-hyperbolic-gradient-squares-x:
  kind: accuracy
  cause: >-
    The gradients of asinh and acosh are rsqrt(x² ± 1), and x² overflows float16 from 256 on.
  versions: "==0.10.*"
  match:
    - {op: [asinh, acosh], check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {max_error: 1, where: (abs(x) > 255) & (actual == 0)}
  example: asinh/shape=[1],x=300/float16
  finding: {input: "gradient of asinh at 300, float16", actual: "0", right: "0.003333"}

istft-ignores-nola:
  kind: convention
  cause: istft divides by 1 where the overlap-added window is below 1e-10, and neither raises nor warns.
  versions: "==0.10.*"
  match:
    op: [istft, istft_adjoint]
    check: invalid
    variant: [nola_hann_uncentred, nola_short_window_uncentred, nola_hop_beyond_window]
  symptom: {accepted: true}
  example: istft/float32
  finding: {input: "an uncentred hann window of 16, hop 8", actual: a signal, right: an error}

istft-of-few-frames-is-cut-short:
  kind: bug
  cause: >-
    istft's overlap-add leaves room for 2 * frames - 1 hops, which is less than the signal where the frames' hops
    together are shorter than one frame.
  versions: "==0.10.*"
  match:
    - {op: istft, check: [forward, backward, double_backward, jvp], when: frames * hop < fft_size}
    - {op: stft, check: identity, when: ((span - fft_size) // hop + 1) * hop < fft_size}
  symptom: {shape: true, exception: unexpected JAX type .* for argument to VJP function}
  example: istft/batch=1,center=false,fft_size=4,frames=1,hop=2,window=rectangular,window_size=4/float32
  finding: {input: "1 frame of 4, with hop 2", actual: 2 samples, right: 4 samples}

istft-reads-zero-overlap-as-default:
  kind: bug
  cause: istft takes `noverlap or nperseg // 2`, so frames that do not overlap are added up at half overlap.
  versions: "==0.10.*"
  match:
    - {op: istft, check: [forward, backward, double_backward, jvp], when: hop == fft_size}
    - {op: stft, check: identity, when: hop == fft_size}
  symptom: {shape: true, exception: unexpected JAX type .* for argument to VJP function}
  example: istft/batch=1,center=false,fft_size=4,frames=3,hop=4,window=rectangular,window_size=4/float32
  finding: {input: "3 frames of 4, with noverlap=0", actual: 8 samples, right: 12 samples}

oversized-window-gives-empty-output:
  kind: convention
  cause: A window that is larger than the padded input gives an output size of 0, which is not refused.
  versions: "==0.10.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, im2col, max_pool1d, max_pool2d, max_pool3d, avg_pool2d]
    check: invalid
    variant: [kernel_too_large, kernel_too_large_strided]
  symptom: {accepted: true}
  example: max_pool2d/size=[3,3]/float32
  finding: {input: "x of 3×3, window 4×4, stride 2", actual: a 0×0 result, right: an error}

patches-spread-non-finite-values:
  kind: convention
  cause: >-
    conv_general_dilated_patches copies by convolving with a one-hot filter, so an inf or NaN meets zeros and makes
    the rest of its patch NaN. conv_general_dilated_local is built on it.
  versions: "==0.10.*"
  match:
    - {op: [im2col, col2im], check: forward, regime: [inf, nan]}
    - {op: local_conv2d, check: forward, regime: inf}
  symptom: {non_finite: true, max_share: 90%}
  example: im2col/float32/inf
  finding: {input: "the patch [inf, 1]", actual: "[inf, NaN]", right: "[inf, 1]"}

pow-derivative-at-zero-is-nan:
  kind: bug
  cause: >-
    The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==0.10.*"
  match:
    - {op: pow, check: [backward, double_backward], regime: [zeros, one_zero, integers, spread], when: exponent is None}
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent == 1}
  symptom: {non_finite: true, tensor: [x, y, gy], where: x == 0}
  example: pow/exponent=1.0,shape=[1],x=0/float32
  finding: {input: "second derivative of x ** 1.0 at 0", actual: "NaN", right: "0"}

pow-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The factors of p (p - 1) x^(p - 2) are formed in float16, where one overflows though the product fits: the
    power for small x, or p (p - 1) for large p.
  versions: "==0.10.*"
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
  versions: "==0.10.*"
  match: {op: pow, check: [backward, jvp], dtype: float16, regime: [small, subnormal], when: exponent is None}
  symptom: {non_finite: true, where: abs(x) < 1e-4}
  example: pow/float16/small
  finding: {input: "JVP in x at x = 1e-5, p = 0.01, float16", actual: inf, right: "890"}

saturated-gate-meets-an-overflow:
  kind: accuracy
  cause: >-
    A gate's gradient is the state times the upstream gradient, held in float16. Under relu the state is unbounded, so
    that overflows, and the zero slope of a clipped gate then gives NaN.
  versions: "==0.10.*"
  match: {op: lstm, check: backward, dtype: float16, regime: spread, when: activation == "relu" and gate_activation == "hard_sigmoid"}
  symptom: {non_finite: true, where: np.isnan(actual)}
  example: lstm/activation=relu,bias=false,gate_activation=hard_sigmoid,go_backwards=true,initial_state=false,return_sequences=false,return_state=false,slope=0.16666666666666666/float16/spread
  finding: {input: "gradient of 10 × 10,000 × hard_sigmoid(z) at z = -10, float16", actual: "NaN", right: "0"}

recurrent-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative of a recurrent layer holds its intermediates in float16. With inputs near 1e4 they
    overflow and leave NaN, where the same values give a finite result in a wider dtype.
  versions: "==0.10.*"
  match: {op: [lstm, peephole_lstm], check: double_backward, dtype: float16, regime: [spread, pm1e3, offset1e3, offset1e4]}
  symptom: {non_finite: true, tensor: [x, w_x, w_h, b, h0, c0, peepholes]}
  example: lstm/float16/spread
  finding: {input: "an LSTM's second derivative in x, with sizes from 1e-4 to 1e4", actual: NaN, right: "4.4e-08"}

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==0.10.*"
  match:
    - {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
    - {op: gather, check: backward, dtype: [float16, bfloat16], when: "np.prod(index_shape) > 100 * shape[axis]", max_error: 0.8}
    - {op: scatter_add, check: [forward, double_backward, jvp, identity], dtype: [float16, bfloat16], when: "count > 100 * shape[axis]"}
  symptom: {max_ratio: {float16: 60, bfloat16: 15}, tensor: [w, x, y, gy, left], max_error: {float16: 0.97, bfloat16: 0.995}}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

resize-spreads-non-finite-values:
  kind: convention
  cause: >-
    jax.image.resize multiplies by a dense matrix of weights, so one inf or NaN reaches the whole image as 0 *
    inf.
  versions: "==0.10.*"
  match:
    - {op: resize_bilinear, check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, max_share: 90%}
  example: resize_bilinear/float32/inf
  finding: {input: "the last pixel of [inf, 1, 1, 1] resized to eight", actual: "NaN", right: "1"}

squares-overflow-in-half:
  kind: accuracy
  cause: The sum of squares, or the variance, is rounded to float16 and overflows before its root is taken. The root is then inf, and its gradient 0.
  versions: "==0.10.*"
  match:
    - {op: norm, check: [double_backward, jvp], dtype: float16, regime: [huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread], when: order == 2, where: ~np.isfinite(actual) | (actual == 0)}
    - {op: norm, dtype: float16, regime: [huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread], when: order == 2}
    - {op: norm, dtype: float16, regime: periodic, when: "order == 2 and max(shape) > 4000", where: "np.sum(x**2, axis, keepdims=expected.ndim == x.ndim) > 65504"}
    - {op: std, dtype: float16, regime: [pm1e3, spread]}
  symptom:
    non_finite: true
    max_error: 1.9
    # The root is inf, or the gradient 0.
    where: (actual == np.inf) | (actual == 0)
  example: norm/shape=[2],x=[300,400]/float16
  finding: {input: "the 2-norm of [300, 400], float16", actual: inf, right: "500"}

standardize-gradient-loses-variance-term:
  kind: accuracy
  cause: >-
    Under jit, with thousands of short bfloat16 rows, XLA keeps the variance in float32 but rounds its clip at 0. The clip's
    derivative tests the two for equality and finds 0, so the variance counts as a constant. algorithm="stable" has no clip, and
    xla_allow_excess_precision=false also mends it.
  versions: "==0.10.*"
  match:
    op: layer_norm
    check: [backward, double_backward, jvp]
    dtype: bfloat16
    not_variant: stable
    when: np.prod(shape[:axis]) > 1000
  symptom: {max_ratio: 13, tensor: [x, y, gy]}
  example: layer_norm/shape=[4099,1,1,2]/bfloat16/mass_rest
  finding: {input: "a gradient in the row [0.00665, -0.00479], one of 4,099, bfloat16", actual: "128", right: "29.8"}

standardize-slope-overflows-in-half:
  kind: accuracy
  cause: >-
    The slope of rsqrt(v) is formed from rsqrt(v) / v, which overflows float16 for a variance below 6e-4, under either algorithm.
    So can the gradient of the variance, summed over a long row. The derivative of the whole is far inside the range.
  versions: "==0.10.*"
  match:
    - {op: layer_norm, check: backward, dtype: float16, regime: [mass_first, mass_last], when: "shape[-1] > 1000", tensor: x, max_share: 50%}
    - {op: layer_norm, check: [backward, double_backward, jvp], dtype: float16, when: "eps < 6e-4 and np.prod(shape[axis:]) < 4"}
  symptom: {non_finite: true, max_ratio: 7}
  example: layer_norm/affine=false,shape=[2],x=[0,0.04]/float16
  finding: {input: "gradient of the first output at [0, 0.04], float16", actual: "[NaN, NaN]", right: "[0.602, -0.602]"}

standardize-squares-in-half:
  kind: accuracy
  cause: jax.nn.standardize holds its squares in float16 under either algorithm, where they overflow from 256 on.
  versions: "==0.10.*"
  match:
    - {op: standardize, check: forward, dtype: float16, regime: [pm1e3, spread], non_finite: false}
    - {op: [layer_norm, standardize], dtype: float16, regime: [huge, pm1e3, spread, offset1e3, offset1e4]}
    - {op: batch_norm, dtype: float16, regime: [huge, pm1e3, spread, offset1e3, offset1e4], when: training}
  symptom: {non_finite: true, max_error: 1.9, tensor: [y, x, w, gy]}
  example: layer_norm/affine=false,shape=[3],x=[-300,0,300]/float16
  finding: {input: "[-300, 0, 300], float16", actual: "[0, 0, 0]", right: "[-1.225, 0, 1.225]"}

standardize-variance-cancels:
  kind: accuracy
  cause: >-
    By default jax.nn.standardize takes the variance as E[x²] - E[x]², which cancels where the mean is large beside the
    deviation. algorithm="stable" is right.
  versions: "==0.10.*"
  match:
    - {op: layer_norm, check: forward, dtype: bfloat16, regime: [positive, mass_rest], not_variant: stable, when: "np.prod(shape[axis:]) < 10", max_error: 0.8}
    - {op: layer_norm, check: forward, dtype: [float16, bfloat16], regime: periodic, not_variant: stable, when: "np.prod(shape[axis:]) < 10", max_error: 0.8}
    - {op: layer_norm, not_variant: stable, regime: [offset64, offset1e3, offset1e4]}
    - {op: batch_norm, regime: [offset64, offset1e3, offset1e4], when: training}
    - {op: layer_norm, not_variant: stable, regime: [positive, negative, negative1e9, ties], when: "np.prod(shape[axis:]) < 10", max_ratio: 300}
    # A few random values can lie close together by chance.
    - {op: layer_norm, check: double_backward, not_variant: stable, regime: large, when: "np.prod(shape[axis:]) < 10", max_ratio: 2.5}
    - op: layer_norm
      dtype: [float16, bfloat16]
      not_variant: stable
      regime: [mass_rest, periodic]
      when: np.prod(shape[axis:]) < 10
      max_ratio: 300
  symptom: {max_ratio: 3e13, tensor: [y, x, w, gy]}
  example: layer_norm/affine=false,shape=[3],x=[10000,10001,10002]/float32
  finding: {input: "10000 + [0, 1, 2], float32", actual: "[-316.2, 0, 316.2]", right: "[-1.2247, 0, 1.2247]"}

stft-of-half-is-float32:
  kind: convention
  cause: stft computes 16-bit signals in float32, and returns that. Later versions refuse them.
  versions: "==0.4.*"
  match: {op: [stft, stft_adjoint], dtype: [float16, bfloat16]}
  symptom: {dtype: true, exception: 'unexpected JAX type .* but expected float32'}
  example: stft/float16
  finding: {input: "a float16 signal", actual: "float32 parts", right: "float16 parts"}

tanh-gelu-gradient-overflows:
  kind: accuracy
  cause: >-
    The tanh form is differentiated term by term. In float16 the slope of its cubic overflows where the slope of
    tanh is already 0, which gives inf * 0.
  versions: "==0.10.*"
  match:
    - {op: gelu, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread], when: approximate}
  symptom: {non_finite: true, where: abs(x) > 30}
  example: gelu/approximate=true,shape=[1],x=300/float16
  finding: {input: "gradient at x = 300, float16", actual: "NaN", right: "1"}

trigamma-is-wrong-for-negative-x:
  kind: bug
  cause: >-
    polygamma, the second derivative of gammaln, has no reflection for negative x. It loses accuracy from about
    -5 down, and is unrelated to the right value below -8, in every dtype.
  versions: "==0.10.*"
  match:
    - {op: lgamma, check: double_backward, regime: [large, huge, spread, negative1e9]}
  symptom: {non_finite: true, max_ratio: 1e40, tensor: x, where: x < -4}
  example: lgamma/shape=[1],x=-10.5/float64
  finding: {input: "second derivative at x = -10.5, float64", actual: "2.85e12", right: "9.7788"}

unfused-swiglu-derivative-overflows:
  kind: accuracy
  cause: >-
    Written as silu(gate) * x, the derivative multiplies x by gate before the slope of the sigmoid. In float16
    that product overflows where the slope is 0, which gives inf * 0.
  versions: "==0.10.*"
  match:
    - {op: swiglu, check: [backward, double_backward], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {non_finite: true, tensor: gate, where: abs(x * gate) > 500}
  example: swiglu/shape=[1],x=1000,gate=-1000/float16
  finding: {input: "second derivative in gate at x = 1000, gate = -1000, float16", actual: "NaN", right: "0"}

lgamma-cancels-near-its-zeros:
  kind: accuracy
  cause: >-
    XLA's Lanczos formula subtracts terms of about x + 7.5, so near the zeros at 1 and 2 the error reaches 40 roundings of 1.
  versions: "==0.10.*"
  match: {op: lgamma, check: forward, dtype: float32, regime: [normal, positive]}
  symptom: {max_ratio: 2}
  example: lgamma/shape=[1],x=2.118990421295166/float32
  finding: {input: "lgamma(2.1189904), float32", actual: "0.0547657", right: "0.0547635"}

complex-power-of-zero-is-nan:
  kind: convention
  cause: >-
    A complex power is exp(p log x), which is NaN at x = 0 where the real one is 0 or 1.
  versions: "==0.10.*"
  match: {op: pow, dtype: complex, regime: zeros}
  symptom: {non_finite: true, where: x == 0}
  example: pow/complex64/zeros
  finding: {input: "forward on the case below, at y[1, 36, 0]", actual: "NaN", right: "0"}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==0.10.*"
  match:
    - {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b, where: np.isinf(actual)}
    - {op: div, dtype: float16, regime: promoted_far, when: scalar_b, where: actual == 0}
  symptom: {non_finite: true, max_error: 1.5}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "forward on the case below, at y[0, 0]", actual: "-inf", right: "-2260.5"}

complex-acosh-derivative-takes-wrong-root:
  kind: bug
  cause: >-
    The derivative is 1 / sqrt(x² - 1). Left of the imaginary axis that root has the wrong sign: the right one is sqrt(x -
    1) sqrt(x + 1).
  versions: "==0.10.*"
  match: {op: acosh, dtype: complex, check: [backward, double_backward, jvp]}
  symptom: {max_error: 2.5, where: x.real <= 0}
  example: acosh/complex64
  finding: {input: "backward on the case below, at x[2, 10, 1]", actual: "-2.04659", right: "2.04659"}

complex-log-loses-digits:
  kind: accuracy
  cause: >-
    The real part of a complex128 logarithm can be off by some tens of last places.
  versions: "==0.10.*"
  match: {op: [log, log1p, log2, log10], dtype: complex128, check: forward}
  symptom: {max_ratio: 4}
  example: log1p/complex128
  finding: {input: "forward on the case below, at y[0, 9, 0]", actual: "-0.2649232681005728", right: "-0.26492326810057865"}

complex-max-norm-misses-its-maximum:
  kind: accuracy
  cause: >-
    The derivative of the largest modulus divides by the number of elements that equal it. Compiled code computes the
    modulus twice, with different roundings, so that number can be 0.
  versions: "==0.10.*"
  match: {op: norm, dtype: complex, check: [backward, double_backward, jvp], when: p == np.inf}
  symptom: {non_finite: true, max_share: 50%}
  example: norm/axis=0,keepdims=true,order=inf,shape=[2,3,4,5]/complex128/in:stepped/gy:fortran
  finding: {input: "backward on the case below, at x[1, 1, 2, 4, 0]", actual: "inf", right: "0.6358183"}

stft-of-nothing-keeps-its-shape:
  kind: convention
  cause: >-
    As in SciPy, an input without elements is returned in its own shape.
  versions: "==0.10.*"
  match: {op: stft, regime: empty}
  symptom: {shape: true}
  example: stft/batch=0/float32/empty
  finding: {input: "forward on the case below", actual: "shape [0, 32]", right: "[0, 9, 5]"}

logaddexp-derivative-subtracts-rounded-result:
  kind: accuracy
  cause: >-
    The slope is exp(a - y). At large equal operands log 2 is rounded out of y, so each slope is 1 where it should be a
    half.
  versions: "==0.10.*"
  match:
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float64, regime: pm1e9, max_error: 1e-5, where: "abs(x).max() > 250"}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float32, regime: pm1e9, max_error: 15, where: "abs(x).max() > 250"}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float16, regime: pm1e3, max_error: 15, where: "abs(x).max() > 250"}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float16, regime: spread, max_ratio: 5, where: "abs(x).max() > 250"}
    - {op: logaddexp, check: [backward, double_backward, jvp], regime: [pm1e3, pm1e9, negative1e9, spread, offset1e3, offset1e4]}
  symptom: {max_error: 4, where: (abs(a - b) < 16) & (abs(a) > 25)}
  example: logaddexp/shape_a=[1],shape_b=[1],a=1e9,b=1e9/float32
  finding: {input: "gradient in a at (1e9, 1e9), float32", actual: "1", right: "0.5"}

mish-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative of mish multiplies x by the upstream gradient and the tangent in float16, which overflows, and
    then by a slope that is 0.
  versions: "==0.10.*"
  match: {op: mish, check: double_backward, dtype: float16, regime: spread}
  symptom: {non_finite: true, tensor: x, where: abs(x) > 5000}
  example: mish/float16/spread
  finding: {input: "double backward on the case below, at x[1, 35]", actual: "NaN", right: "0"}

sinc-overflows-in-pi-x:
  kind: accuracy
  cause: >-
    sinc takes the sine of π x, which overflows in the last binades of the dtype.
  versions: "==0.10.*"
  match: {op: sinc, check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: abs(x) > 1e38}
  example: sinc/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 2]", actual: "NaN", right: "2.902169e-39"}

cross-multiplies-in-half:
  kind: accuracy
  cause: >-
    cross rounds each product to float16 before it subtracts, so two that overflow give NaN.
  versions: "==0.10.*"
  match: {op: cross, check: forward, dtype: float16, regime: [pm1e3, spread, offset1e3, offset1e4]}
  symptom: {non_finite: true, where: "np.maximum(abs(np.roll(a, -1, -1) * np.roll(b, 1, -1)), abs(np.roll(a, 1, -1) * np.roll(b, -1, -1))) > limits.largest"}
  example: cross/float16/pm1e3
  finding: {input: "forward on the case below, at y[1, 1]", actual: "NaN", right: "0"}

det-of-three-rows-cancels:
  kind: accuracy
  cause: >-
    The determinant of a 3 x 3 matrix is the sum of six products, which cancels where the entries share an offset.
    Elimination subtracts it first.
  versions: "==0.10.*"
  match: {op: det, check: forward, regime: [offset64, offset1e3, offset1e4], when: n == 3}
  symptom: {max_ratio: 2000}
  example: det/batch=[2,3],n=3/float32/offset1e4
  finding: {input: "forward on the case below, at y[1, 1]", actual: "-196608", right: "-1407.928"}

det-loses-cofactors-of-singular-matrix:
  kind: bug
  cause: >-
    The derivative of det allows for a zero pivot in the last place only. With an earlier one it gives 0 in place of the
    cofactors, and a second derivative of NaN.
  versions: "==0.10.*"
  match:
    - {op: det, check: [backward, jvp], regime: rank_deficient, when: n > 3}
    - {op: det, check: double_backward, regime: [zeros, rank_deficient], when: n > 3, non_finite: true}
  symptom: {max_error: 1, where: (actual == 0) | np.isnan(actual)}
  example: det/float64/rank_deficient
  finding: {input: "backward on the case below, at a[3, 0]", actual: "0", right: "-3.506342"}

matrix-rank-takes-rtol-as-absolute:
  kind: bug
  cause: >-
    matrix_rank compares the singular values with `rtol` itself. Its documentation and the array API say rtol times the
    largest of them.
  versions: "==0.10.*"
  match: {op: matrix_rank, check: forward}
  symptom: {max_error: 3, where: "actual == np.sum(np.linalg.svd(a, compute_uv=False) > share, -1)"}
  example: matrix_rank/a=[[8,0],[0,1]],batch=[],m=2,n=2/float32
  finding: {input: "diag(8, 1), rtol 0.25", actual: "2", right: "1"}

svd-second-derivative-adds-identity:
  kind: accuracy
  cause: >-
    The derivative of svd divides by differences of singular values, with 1 added on the diagonal and taken off again.
    Beside large singular values, the second derivative of that 1 cancels badly.
  versions: "==0.10.*"
  match: {op: svd, check: double_backward, regime: [positive, large, huge, pm30, pm100, pm1e3, spread]}
  symptom: {max_error: 0.03, tensor: a}
  example: svd/batch=[2],m=3,n=4/float32/spread
  finding: {input: "double backward on the case below, at a[0, 0, 0]", actual: "-0.000161844", right: "2.891582e-05"}

float8-cast-wraps-at-496:
  kind: convention
  cause: >-
    A cast to float8_e4m3fn gives NaN beyond its range, but zero for ±496, which rounds up into the sign bit. Only XLA's
    older CPU emitters do so, which this backend selects.
  versions: "==0.10.*"
  match: {op: cast_to_float8, check: forward, when: to == "float8_e4m3fn"}
  symptom: {non_finite: true, where: (abs(x) == 496) & (actual == 0)}
  example: cast_to_float8/float32/binades
  finding: {input: "forward on the case below, at y[1, 47]", actual: "-0", right: "NaN"}
