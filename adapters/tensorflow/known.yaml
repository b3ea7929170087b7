atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin. Near it, the quotient
    does.
  versions: "==2.22.*"
  match:
    - {op: atan2, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
    - {op: atan2, check: backward, dtype: float16, regime: subnormal, non_finite: true, where: "np.hypot(a, b) < 0.008"}
  symptom: {max_error: 1.5, where: "np.hypot(a, b) > 250"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "gradient in a at (300, 300), float16", actual: "0", right: "0.001667"}

atan2-second-derivative-leaves-range:
  kind: accuracy
  cause: >-
    The second derivative passes through 1 / (a² + b²)². That overflows float16 within 1/16 of the origin, and
    is flushed to zero in float32 beyond 3e9.
  versions: "==2.22.*"
  match:
    - {op: atan2, check: double_backward, dtype: float16}
    - {op: atan2, check: double_backward, dtype: [float32, bfloat16], regime: [negative1e9, pm1e9], non_finite: false, tensor: [a, b]}
  symptom: {non_finite: true, max_error: 1.5, where: "(np.hypot(a, b) < 0.125) | (np.hypot(a, b) > 10)"}
  example: atan2/shape_a=[1],shape_b=[1],a=0.01,b=0.01/float16
  finding: {input: "second derivative in a at (0.01, 0.01), float16", actual: "-inf", right: "-4998"}

average-pooling-accumulates-in-half:
  kind: accuracy
  cause: Average pooling keeps both the sum and the count in the 16-bit dtype. In float16 they stop growing at 2,048.
  versions: "==2.22.*"
  match:
    - op: global_avg_pool1d
      check: forward
      dtype: [float16, bfloat16]
      regime: positive
      when: size > 256
      where: (actual > 0) & (actual < 1.2 * size * limits.u * expected)
    - {op: global_avg_pool1d, check: [forward, double_backward, jvp], dtype: [float16, bfloat16], when: size > 256}
  symptom: {max_ratio: {float16: 600, bfloat16: 300}, tensor: [y, gy]}
  example: global_avg_pool1d/batch=1,channels=1,size=4099,x=0.75/float16
  finding: {input: "4,099 values of 0.75 in one window, float16", actual: "1", right: "0.75"}

bias-add-jvp-refuses-matrices:
  kind: bug
  cause: >-
    The shape rule of BiasAddGrad wants three axes for channels-first data, though its kernel and BiasAdd
    take two. Forward mode traces the gradient, and so meets that rule.
  versions: "==2.22.*"
  match: {op: axiswise_bias, check: jvp, variant: bias_add, when: axis == 1 and len(shape) == 2}
  symptom: {exception: Shape must be at least rank 3 but is rank 2}
  example: axiswise_bias/shape=[2,3]/float32
  finding: {input: 'JVP of bias_add with data_format "NC..." on shape (2, 3)', actual: ValueError, right: the tangent of the bias in each row}

bias-gradient-accumulates-in-bfloat16:
  kind: accuracy
  cause: BiasAddGrad adds bfloat16 terms one by one in bfloat16, though it widens float16 ones.
  versions: "==2.22.*"
  match:
    - {op: axiswise_bias, check: backward, variant: bias_add, dtype: bfloat16, when: "np.prod(shape) > 1000 * shape[axis]"}
    - {op: dense, check: backward, dtype: bfloat16, when: bias and np.prod(leading) > 1000}
    - op: &biased [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, depthwise_conv2d]
      check: backward
      dtype: bfloat16
      when: bias and batch * np.prod(size) > 1000
    - {op: *biased, check: backward, dtype: bfloat16, when: bias and batch * np.prod(size) > 30, max_ratio: 2.5}
  symptom: {max_ratio: 20, tensor: b, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: axiswise_bias/shape=[4099,1,1,2]/bfloat16/positive
  finding: {input: "gradient of a bias, for 4,099 upstream values of 0.7, bfloat16", actual: "256", right: "2866"}

bilinear-resize-gradient-is-a-constant:
  kind: bug
  cause: >-
    ResizeBilinearGrad is registered as not differentiable, though it is linear in the upstream gradient. Its
    derivative in that gradient, and so every JVP, silently comes back as None.
  versions: "==2.22.*"
  match:
    - {op: resize_bilinear, check: [double_backward, jvp]}
  symptom: {max_error: 1, tensor: [y, gy], where: actual == 0}
  example: resize_bilinear/float32
  finding: {input: "JVP of resizing [1, 2] to four pixels, along [1, 1]", actual: "None", right: "[1, 1, 1, 1]"}

block-lstm-accumulates-in-half:
  kind: accuracy
  cause: BlockLSTM rounds the partial sums of its matrix product to float16.
  versions: "==2.22.*"
  match: {op: [lstm, peephole_lstm], check: forward, dtype: float16, when: features > 1000}
  symptom: {max_ratio: 3, max_error: 0.1}
  example: lstm/batch=1,features=4099,steps=8,units=2/float16/initialised
  finding: {input: "the input gate for 4,096 inputs of 0.7 and weights of 2⁻¹², float16", actual: "0.670", right: "0.668"}

block-lstm-v2-has-the-v1-gradient:
  kind: bug
  cause: >-
    BlockLSTMV2 orders its gates i, f, g, o, but the gradient registered for it calls BlockLSTMGrad, which orders
    them i, g, f, o. The forget gate and the candidate get each other's gradient.
  versions: "==2.22.*"
  # Saturated gates have no gradient, and hide it.
  match:
    - {op: [lstm, peephole_lstm], check: backward, variant: v2, regime: [initialised, mass_first, mass_last, mass_rest], when: steps == 1, tensor: [x, w_x, w_h, b, h0, peepholes]}
    - {op: [lstm, peephole_lstm], check: backward, variant: v2, regime: [normal, positive, negative, small, zeros, one_zero, ties, integers, initialised], when: features < 1000 or steps > 1, where: np.any(actual)}
    - {op: [lstm, peephole_lstm], check: backward, variant: v2, regime: [huge, pm30]}
    - {op: lstm, check: backward, variant: v2, regime: [large, pm100]}
    - {op: peephole_lstm, check: backward, variant: v2, regime: offset64}
    - {op: [lstm, peephole_lstm], check: backward, variant: v2, regime: spread, where: "max(abs(x).max(), abs(w_x).max()) < 100"}
  symptom: {max_error: 1e4}
  example: lstm/b=0,batch=1,c0=1,features=1,h0=0,steps=1,units=1,x=0/float32
  finding:
    input: "the gradient of c in the bias, for one unit and one step with c0 = 1 and all else 0"
    actual: "[0, 0.5, 0.25, 0]"
    right: "[0, 0.25, 0.5, 0]"

convolutions-accumulate-in-half:
  kind: accuracy
  cause: >-
    Conv3D and the gradient kernels of convolutions, which also compute transposed ones, round their partial sums to
    the 16-bit dtype. Conv2D itself does not.
  versions: "==2.22.*"
  match:
    - op: [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d]
      check: [backward, double_backward]
      dtype: [float16, bfloat16]
      when: max(batch * np.prod(size), filters) > 1000
      tensor: [w, x, gy]
    - op: [conv3d, conv_transpose1d, conv_transpose2d]
      check: [forward, double_backward, jvp]
      dtype: [float16, bfloat16]
      when: channels > 1000
  symptom: {max_ratio: 20, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: conv_transpose1d/batch=1,channels=4099,filters=1,kernel=2,size=1/bfloat16/positive
  finding: {input: "a transposed convolution of 4,099 channels of 0.7 with a 1×1 filter of ones, bfloat16", actual: "1536", right: "2866"}

cumprod-second-derivative-divides-by-x:
  kind: bug
  cause: >-
    The gradient divides by x, with a separate branch for products that hold exactly one zero. So the second
    derivative lacks terms where two factors are zero, and in float16 its quotients overflow.
  versions: "==2.22.*"
  match:
    - {op: cumprod, check: double_backward, regime: [zeros, integers, spread]}
    - {op: cumprod, check: double_backward, dtype: float16, regime: [huge, pm30, pm100, pm1e3]}
    - {op: cumprod, check: jvp, variant: forward_over_forward, regime: zeros}
  symptom:
    non_finite: true
    max_error: 10
    where: |
      leaves_range = (limits.largest < 1e5) & np.any((abs(x) < 0.02) | (abs(x) > 16), axis, keepdims=True)
      return np.where(np.isfinite(actual), np.sum(x == 0, axis, keepdims=True) > 1, leaves_range)
  example: cumprod/shape=[2],x=[0,0]/float32
  finding: {input: "Hessian of the sum of the running products of [0, 0], times ones", actual: "[0, 0]", right: "[1, 1]"}

depthwise-filter-gradient-accumulates-in-half:
  kind: accuracy
  cause: The gradient of a depthwise filter is added up over the batch and the image in its own 16-bit dtype.
  versions: "==2.22.*"
  match: {op: depthwise_conv2d, check: [backward, double_backward], dtype: [float16, bfloat16], when: batch > 100 or np.prod(size) > 1000}
  symptom: {max_ratio: {float16: 100, bfloat16: 20}, tensor: w, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: depthwise_conv2d/batch=8209,channels=2,kernel=[1,1],multiplier=1,size=[1,1]/float16/positive
  finding: {input: "gradient of sum(y) in a 1×1 filter, 4,099 samples of 1, bfloat16", actual: "256", right: "4096"}

depthwise-stride-with-dilation-is-wrong:
  kind: convention
  cause: >-
    tf.nn.depthwise_conv2d documents that a dilation needs stride 1, and only warns of another. It then applies the stride
    to each dilated sub-image, which picks the wrong positions, often in a wrong shape, and then the gradient raises.
  versions: "==2.22.*"
  match: {op: depthwise_conv2d, not_variant: "only:b", when: max(stride) > 1 and max(dilation) > 1}
  symptom: {shape: true, max_error: 10, exception: "is not divisible by block_shape"}
  example: depthwise_conv2d/dilation=[2,2],stride=[2,2]/float32
  finding: {input: "a 7×7 ramp, a 2×2 filter of ones, stride 2, dilation 2", actual: "first row 32, 36, 48", right: "32, 40, 48"}

einsum-dot-accumulates-in-half:
  kind: accuracy
  cause: Einsum rounds its partial sums to the 16-bit dtype, which MatMul does not. One row times one column loses the most.
  versions: "==2.22.*"
  match:
    - {op: einsum, dtype: [float16, bfloat16], when: max(sizes) > 1000}
    - {op: local_conv2d, check: [forward, double_backward, jvp], dtype: [float16, bfloat16], when: channels > 1000}
    - {op: local_conv2d, check: [backward, double_backward], dtype: [float16, bfloat16], when: "max(batch, filters) > 1000"}
  symptom: {max_ratio: {float16: 100, bfloat16: 20}, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: einsum/sizes=[1,4099,1,2]/float16/positive
  finding: {input: "the dot product of 4,099 positive float16 values", actual: "2382", right: "2627.6"}

erf-of-infinity-is-nan:
  kind: accuracy
  cause: >-
    The float64 kernel of erf returns NaN wherever x² overflows: 1.3e154 is right, and 1.4e154 and inf are not.
  versions: "==2.22.*"
  match:
    - {op: erf, check: forward, dtype: float64, regime: inf}
  symptom: {non_finite: true, where: abs(x) > 1e154}
  example: erf/float64/inf
  finding: {input: "erf(inf), float64", actual: "NaN", right: "1"}

gelu-constants-are-float32:
  kind: accuracy
  cause: >-
    tf.nn.gelu passes its constants through tf.cast, which makes a Python number float32 first.
  versions: "==2.22.*"
  match:
    - {op: gelu, dtype: float64}
  symptom: {max_error: 1e-5}
  example: gelu/shape=[1],x=1/float64
  finding: {input: "x = 1, float64", actual: "0.8413447419273903", right: "0.8413447460685429"}

huber-derivatives-pass-through-abs:
  kind: bug
  cause: >-
    The loss is built from min(|d|, delta) and |d| less that. So its second derivative at d = 0 is 0, and for small d
    its gradient loses digits to two terms of size delta that cancel.
  versions: "==2.22.*"
  match:
    - {op: huber_loss, check: double_backward, regime: [zeros, ties, integers, spread, pm30, pm100, pm1e3, pm1e9], where: x == target}
    - {op: huber_loss, check: [backward, double_backward, jvp], regime: small, max_error: 1e-4}
    - {op: huber_loss, check: jvp, variant: forward_over_forward, regime: [zeros, one_zero, ties], where: x == target}
  symptom: {max_error: 1}
  example: huber_loss/shape=[1],target=0,x=0/float32
  finding: {input: "second derivative at x = target = 0", actual: "0", right: "1"}

hypot-derivatives-follow-its-branches:
  kind: bug
  cause: >-
    experimental.numpy.hypot is differentiated through abs, maximum and minimum. Where |a| = |b| both of the
    last two send their gradient to a, and at a zero operand abs loses the second derivative.
  versions: "==2.22.*"
  match:
    - {op: hypot, check: [backward, double_backward, jvp], regime: [ties, integers, zeros, one_zero, spread, pm30, pm100, pm1e3, pm1e9, offset1e3, offset1e4]}
    - {op: hypot, check: [backward, double_backward, jvp], dtype: [float16, bfloat16]}
  symptom: {max_error: 10, where: (abs(a) == abs(b)) | (a * b == 0)}
  example: hypot/shape_a=[1],shape_b=[1],a=1,b=1/float32
  finding: {input: "gradient at (1, 1)", actual: "(1.414, 0)", right: "(0.707, 0.707)"}

hypot-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative of the quotient of the smaller operand by the larger overflows float16 near the
    origin.
  versions: "==2.22.*"
  match:
    - {op: hypot, check: double_backward, dtype: float16}
  symptom: {non_finite: true, where: "np.hypot(a, b) < 0.125"}
  example: hypot/shape_a=[1],shape_b=[1],a=0.002,b=0.001/float16
  finding: {input: "second derivative at (0.002, 0.001), float16", actual: "not finite", right: "89.4"}

istft-divides-by-steady-state-envelope:
  kind: convention
  cause: >-
    tf.signal.inverse_stft_window_fn makes one window for all frames, so it can only divide by the overlap-added squared
    window of an endless signal. Near the ends fewer frames overlap, and the inverse comes out too small there. Centred
    frames at half overlap hide it.
  versions: "==2.22.*"
  match:
    - op: istft
      check: [forward, backward, double_backward, jvp]
      not_variant: own_envelope
      when: &thin_ends >-
        not np.allclose(envelope, [np.sum(taper[(margin + i) % hop :: hop] ** 2) for i in range(len(envelope))], 1e-12, 0)
    - {op: stft, check: identity, when: *thin_ends}
  symptom: {max_error: 1.5, where: not center or abs(actual - expected) < 0.8 * np.nanmax(abs(expected))}
  example: istft/batch=1,frames=3,hop=4/float32
  finding:
    input: "istft(stft(x)) of all ones; centred hann window of 16, hop 4"
    actual: "0.833, 0.936, 0.986, ..."
    right: "1, 1, 1, ..."

istft-ignores-nola:
  kind: convention
  cause: >-
    tf.signal.inverse_stft does not check that the overlap-added window is nonzero, and gives 0 for the samples
    that no frame saw.
  versions: "==2.22.*"
  match: {op: istft, check: invalid, variant: [nola_hann_uncentred, nola_short_window_uncentred, nola_hop_beyond_window]}
  symptom: {accepted: true}
  example: istft/float32
  finding:
    input: "istft(stft(x)) of all ones; uncentred hann window of 16, hop 8"
    actual: "0, 0.0016, 0.029, ..."
    right: an error

leaky-relu-slope-is-float32:
  kind: accuracy
  cause: The slope of LeakyRelu is an attribute of type float, so float64 inputs get it rounded to float32.
  versions: "==2.22.*"
  match: {op: leaky_relu, dtype: float64, when: slope != float(np.float32(slope))}
  symptom: {max_error: 1e-7}
  example: leaky_relu/shape=[1],x=-1/float64
  finding: {input: "x = -1, slope 0.2, float64", actual: "-0.20000000298023224", right: "-0.2"}

logaddexp-gradient-at-a-tie:
  kind: bug
  cause: >-
    experimental.numpy.logaddexp is differentiated through maximum(a, b) + log1p(exp(-|a - b|)). At a = b the
    maximum sends all to a, and abs sends nothing.
  versions: "==2.22.*"
  match:
    - {op: logaddexp, check: [backward, double_backward, jvp], regime: [ties, integers, zeros, one_zero, spread, pm30, pm100, pm1e3, pm1e9, offset1e3, offset1e4]}
    - {op: logaddexp, check: [backward, double_backward, jvp], dtype: [float16, bfloat16]}
  symptom: {max_error: 10, where: a == b}
  example: logaddexp/shape_a=[1],shape_b=[1],a=1,b=1/float32
  finding: {input: "gradient at (1, 1)", actual: "(1, 0)", right: "(0.5, 0.5)"}

loss-sums-overflow-in-half:
  kind: accuracy
  cause: The terms of a mean loss or of its tangent, and their sum, are held in float16 and overflow before the division by their count.
  versions: "==2.22.*"
  match:
    - {op: binary_cross_entropy_with_logits, check: forward, dtype: float16, regime: [offset1e3, offset1e4, pm1e3, spread], when: reduction == "mean"}
    - {op: mse_loss, check: [double_backward, jvp], dtype: float16, regime: [pm1e3, spread], when: reduction != "none"}
  symptom: {non_finite: true, tensor: [y, gy]}
  example: binary_cross_entropy_with_logits/reduction=mean,soft=true/float16/spread
  finding: {input: "the mean loss of 201 logits of sizes up to 10,000, float16", actual: inf, right: "476.3"}

max-pooling-drops-nan-and-infinity:
  kind: convention
  cause: >-
    Max pooling does not propagate NaN. The 2-D kernel also starts from the lowest finite number, which it returns
    for a window that holds only -inf or NaN.
  versions: "==2.22.*"
  match:
    - {op: [max_pool1d, max_pool2d, max_pool3d, max_pool_with_indices], check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, where: ~np.isfinite(expected)}
  example: max_pool2d/kernel=[1,1],stride=[1,1]/float32/inf
  finding: {input: "the windows [1, NaN] and [-inf, -inf]", actual: "1 and -3.4e38", right: NaN and -inf}

mean-counts-in-half:
  kind: accuracy
  cause: reduce_mean divides by a count that is held in float16, and so is infinite beyond 65,504.
  versions: "==2.22.*"
  match: {op: mean, dtype: float16, when: np.prod(shape) > 65504}
  symptom: {max_error: 1, where: actual == 0}
  example: mean/shape=[70000],x=0.5/float16
  finding: {input: "70,000 values of 0.5, float16", actual: "0", right: "0.5"}

nested-forward-mode-fails-on-segment-sum:
  kind: bug
  cause: >-
    Two nested ForwardAccumulators raise on tf.math.unsorted_segment_sum, where a tangent turns up as IndexedSlices.
    The gradient of tf.gather, and so of tf.signal.frame, is such a sum.
  versions: "==2.22.*"
  match: {op: stft_adjoint, check: jvp, variant: forward_over_forward}
  symptom: {exception: "'IndexedSlices' object has no attribute '_id'"}
  example: stft_adjoint/float32
  finding: {input: "the JVP of the JVP of unsorted_segment_sum([1, 1], [0, 1], 3)", actual: AttributeError, right: no error}

numpy-functions-widen-bfloat16:
  kind: convention
  cause: >-
    experimental.numpy promises only NumPy's own dtypes. It takes bfloat16 for an integer, and so casts it to float64. A
    bfloat16 upstream gradient is then refused.
  versions: "==2.22.*"
  match:
    - {op: [hypot, logaddexp], dtype: bfloat16}
  symptom: {dtype: true, exception: "expected to be a (bfloat16|double) tensor"}
  example: hypot/shape_a=[1],shape_b=[1]/bfloat16
  finding: {input: "hypot of two bfloat16 tensors", actual: "float64", right: "bfloat16"}

oversized-window-gives-empty-output:
  kind: convention
  cause: A window that overshoots the input by no more than the stride gives an output size of 0, which is not refused.
  versions: "==2.22.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, im2col, max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d]
    check: invalid
    variant: [kernel_too_large, kernel_too_large_strided]
  symptom: {accepted: true}
  example: max_pool2d/size=[3,3]/float32
  finding: {input: "x of 3×3, window 4×4, stride 2", actual: a 0×0 result, right: an error}

partial-products-overflow:
  kind: accuracy
  cause: prod and the derivatives of prod and cumprod hold partial products in the input's dtype, which can overflow although the result is in range.
  versions: "==2.22.*"
  match:
    - {op: [prod, cumprod], dtype: float16, regime: [large, huge, pm100, pm1e3, spread]}
    - {op: prod, check: double_backward, regime: [pm1e9, negative1e9]}
    - {op: prod, check: double_backward, dtype: float16, regime: offset1e4}
  symptom:
    non_finite: true
    where: |
      along = tuple(axis) if isinstance(axis, list) else axis
      large = np.prod(np.maximum(abs(x), 1), along, keepdims=True) > limits.largest / 16
      return (large if expected.ndim == x.ndim else large.reshape(expected.shape)) & ~(actual * expected < 0)
  example: prod/shape=[3],x=[1000,1000,0.01]/float16
  finding: {input: "the product of [1000, 1000, 0.01], float16", actual: inf, right: "10,000"}

periodic-window-of-odd-length-is-symmetric:
  kind: bug
  cause: >-
    tf.signal.hann_window and hamming_window honour periodic=True for even lengths only, and give the symmetric
    window for odd ones.
  versions: "==2.22.*"
  match:
    - {op: cosine_window, check: forward, when: periodic and size % 2}
    # A constant leaks into bins that the right window leaves empty.
    - op: stft
      check: forward
      regime: [positive, negative, offset64, offset1e3, offset1e4, negative1e9]
      when: &odd window_size % 2 and window != "rectangular"
      max_error: 20
    - op: [stft, istft]
      check: [forward, backward, double_backward, jvp]
      not_variant: own_envelope
      when: *odd
    - {op: stft_adjoint, check: identity, when: *odd}
  symptom: {max_error: 0.6}
  example: stft/batch=1,center=false,fft_size=15,hop=4,samples=31,window_size=15/float32
  finding: {input: "the first bin of the stft of 15 ones, with a periodic hann window of 15", actual: "7", right: "7.5"}

pow-derivative-at-zero-is-nan:
  kind: bug
  cause: >-
    The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==2.22.*"
  match:
    - {op: pow, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread], when: exponent is None}
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent == 1}
  symptom: {non_finite: true, tensor: [x, y, gy], where: x == 0}
  example: pow/exponent=1.0,shape=[1],x=0/float32
  finding: {input: "second derivative of x ** 1.0 at 0", actual: "NaN", right: "0"}

pow-jvp-is-nan-where-the-power-overflows:
  kind: accuracy
  cause: >-
    Forward mode gives a constant exponent a tangent of zero, and multiplies that by x^p log x. Where x^p overflows,
    the JVP is 0 * inf, although it is in range itself.
  versions: "==2.22.*"
  match: {op: pow, check: jvp, dtype: float16, regime: [huge, offset64], when: exponent == 3, where: abs(x) > 40}
  symptom: {non_finite: true}
  example: pow/exponent=3.0,shape=[8],x=41/float16
  finding: {input: "JVP of x ** 3.0 at 50, along 1/8, float16", actual: NaN, right: "937.5"}

pow-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The factors of p (p - 1) x^(p - 2) are formed in float16, where one overflows though the product fits: the
    power for small x, or p (p - 1) for large p.
  versions: "==2.22.*"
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
  versions: "==2.22.*"
  match: {op: pow, check: [backward, jvp], dtype: float16, regime: [small, subnormal], when: exponent is None}
  symptom: {non_finite: true, where: abs(x) < 1e-4}
  example: pow/float16/small
  finding: {input: "JVP in x at x = 1e-5, p = 0.01, float16", actual: inf, right: "890"}

prod-second-derivative-underflows:
  kind: accuracy
  cause: >-
    The gradient of prod is made of running products, and their own gradient divides them by each factor. Where a running
    product underflows in float16, the second derivative is lost with it, although it is in range.
  versions: "==2.22.*"
  match:
    - {op: prod, check: double_backward, dtype: float16, regime: small}
    - {op: prod, check: double_backward, dtype: float16, when: "axis == -1 and shape[-1] > 14"}
  symptom: {max_ratio: 10}
  example: prod/shape=[2,3,4,5]/float16/small
  finding: {input: "∂²/∂x₀∂x₂ of the product of [0.0001, 0.0001, 1], float16", actual: "0", right: "0.0001"}

real-fft-gradient-ignores-truncation:
  kind: bug
  cause: >-
    The gradients of RFFT and IRFFT take the input to be as long as the transform. Where fft_length cuts the input short,
    the forward call works and the gradient combines tensors of both lengths. A length of 1 broadcasts, and gives wrong
    values.
  versions: "==2.22.*"
  match:
    - {op: rfft, check: [backward, double_backward, jvp], when: n == 1, max_error: 4}
    - {op: rfft, check: [backward, double_backward, jvp], when: "n is not None and n < shape[-1]"}
    - {op: irfft, check: [backward, double_backward, jvp], when: "n is not None and n // 2 + 1 < shape[-1]"}
  symptom: {exception: Incompatible shapes|Dimensions must be equal}
  example: rfft/n=4,shape=[6]/float32
  finding:
    input: "the gradient of the first bin of rfft(x, fft_length=4), for 6 samples"
    actual: "InvalidArgumentError: Incompatible shapes: [4] vs. [6]"
    right: "[1, 1, 1, 1, 0, 0]"

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==2.22.*"
  match:
    - {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
    - {op: gather, check: backward, dtype: [float16, bfloat16], when: "np.prod(index_shape) > 100 * shape[axis]", max_error: 0.8}
    - {op: scatter_add, check: [forward, double_backward, jvp, identity], dtype: [float16, bfloat16], when: "count > 100 * shape[axis]"}
  symptom: {max_ratio: {float16: 100, bfloat16: 15}, tensor: [w, x, y, gy, left], max_error: {float16: 0.97, bfloat16: 0.995}}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

response-norm-spreads-non-finite-values:
  kind: convention
  cause: An infinite or NaN square makes every channel of its pixel NaN, including those whose window does not hold it.
  versions: "==2.22.*"
  match: {op: local_response_norm, check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, where: "~np.isfinite(x).all(1, keepdims=True)"}
  example: local_response_norm/float32/inf
  finding: {input: "x = [inf, 1, 1, 1], radius 1, bias = alpha = beta = 1", actual: "y[3] = NaN", right: "0.3333"}

response-norm-squares-in-half:
  kind: accuracy
  cause: The sum of squares is held in float16, where it overflows once it passes 65,504. The result is then 0 or NaN.
  versions: "==2.22.*"
  match:
    op: local_response_norm
    check: [forward, backward]
    dtype: float16
    regime: [huge, pm100, pm1e3, offset1e3, offset1e4, spread]
  symptom:
    non_finite: true
    max_error: 1.5
    where: |
      squares = np.pad(x**2, [(0, 0), (n // 2, n // 2), (0, 0), (0, 0)])
      sums = np.lib.stride_tricks.sliding_window_view(squares, n, 1).sum(-1)
      return np.isnan(actual) | (max(alpha, 1) * sums > 6e4)
  example: local_response_norm/float16/pm1e3
  finding: {input: "values of ±300 and ±1,000, float16", actual: NaN, right: "0.0689"}

sigmoid-cross-entropy-of-infinity-is-nan:
  kind: convention
  cause: The loss is max(x, 0) - x target + log1p(exp(-|x|)), in which an infinite logit meets a zero target or itself.
  versions: "==2.22.*"
  match: {op: binary_cross_entropy_with_logits, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: binary_cross_entropy_with_logits/float32/inf
  finding: {input: "x = inf, target 0", actual: NaN, right: inf}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of SigmoidGrad is g - 2 g y, with g the product of both incoming gradients. 2 g overflows
    float16 for g above 32,752, and where the sigmoid y has saturated at 0 that gives inf * 0.
  versions: "==2.22.*"
  match:
    op: dense
    check: double_backward
    dtype: float16
    regime: [spread, offset1e3, offset1e4, pm1e3]
    when: activation == "sigmoid"
  symptom: {non_finite: true, tensor: [x, w, b]}
  example: dense/activation=sigmoid,features=19,leading=[4],units=7/float16/spread
  finding: {input: "second derivative of sigmoid at -100, along 40,000, float16", actual: NaN, right: "0"}

slogdet-second-derivative-goes-through-svd:
  kind: bug
  cause: >-
    The gradient is a pseudoinverse built from an SVD, so the second derivative goes through the SVD's own gradient. That
    divides by gaps between singular values: it loses digits where they are close, and is wrong where they are equal. The
    same holds for det, and for pinv's first derivative.
  versions: "==2.22.*"
  match:
    - {op: pinv, check: [backward, double_backward, jvp], regime: repeated, tensor: [a, y, gy], max_ratio: 1e22}
    - {op: [det, slogdet], check: double_backward, dtype: [float64, float32], regime: [pm30, pm100, zeros, repeated, integers, ties]}
    - {op: [det, slogdet], check: double_backward, dtype: [float64, float32], max_ratio: 200}
    - {op: slogdet, check: jvp, variant: forward_over_forward, regime: zeros, tensor: "y[1]"}
    - {op: pinv, check: [backward, double_backward, jvp], regime: zeros, tensor: [a, y, gy], max_error: 1}
    - {op: pinv, check: [backward, double_backward, jvp], tensor: [a, y, gy], max_ratio: 300, max_error: 0.05}
    # A matrix that is built from one repeated row has equal singular values.
    - {op: logdet, check: double_backward, layout: broadcast, when: not batch}
    - {op: logdet, check: [double_backward, jvp], regime: integers, when: n == 2 and not batch, tensor: [a, y]}
    - {op: logdet, check: double_backward, regime: [normal, positive, negative, small, large, huge], max_ratio: 100}
    - {op: logdet, check: double_backward}
    - {op: logdet, check: jvp, variant: forward_over_forward, regime: zeros, tensor: y}
  symptom: {max_ratio: 1e16, tensor: a}
  example: logdet/a=[[1,0],[0,1]],n=2/float64
  finding: {input: "Hessian at the 2×2 identity, times [[0, 1], [0, 0]]", actual: "zeros", right: "[[0, 0], [-1, 0]]"}

sorting-ignores-nan:
  kind: convention
  cause: NaN has no place in the order of top_k, on which sort is built, so it may be passed over and leave the numbers around it out of order.
  versions: "==2.22.*"
  match: {op: [sort, top_k], check: forward, regime: nan}
  symptom: {non_finite: true, max_error: 2, max_share: 75%}
  example: sort/shape=[2,3,4,5]/float32/nan
  finding: {input: "sort of [3, NaN, 1, 2]", actual: "[1, 3, NaN, 2]", right: "[1, 2, 3, NaN]"}

squares-overflow-in-half:
  kind: accuracy
  cause: >-
    The sum of squares, or the variance, is held in float16 and overflows before its root is taken. The root is then
    inf, and whatever is divided by it 0.
  versions: "==2.22.*"
  match:
    - {op: normalize, dtype: float16, regime: [huge, pm100, pm1e3, spread]}
    - {op: std, dtype: float16, regime: [huge, pm30, pm100, pm1e3, spread]}
    - {op: norm, dtype: float16, regime: [huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread], when: order == 2}
    - {op: batch_norm, not_variant: fused, dtype: float16, regime: [pm1e3, spread], when: training}
  symptom: {non_finite: true, max_error: 1.9}
  example: norm/shape=[2],x=[300,400]/float16
  finding: {input: "the 2-norm of [300, 400], float16", actual: inf, right: "500"}

stft-of-short-signal-is-empty:
  kind: convention
  cause: tf.signal.stft gives no frames for a signal that is shorter than one frame.
  versions: "==2.22.*"
  match: {op: stft, check: invalid, variant: signal_shorter_than_frame}
  symptom: {accepted: true}
  example: stft/center=false/float32
  finding: {input: "15 samples, uncentred frames of 16", actual: an empty result, right: an error}

sums-accumulate-in-half:
  kind: accuracy
  cause: >-
    A float16 sum, and a running sum in either 16-bit dtype, is rounded to that dtype as it grows. A sum along the last
    axis is taken in parts, and loses far less. Ops built on such sums, and gradients of broadcasts, inherit the error.
  versions: "==2.22.*"
  match:
    - {op: [meshgrid, outer], check: [backward, double_backward], dtype: float16, regime: [positive, periodic, mass_first, mass_last, mass_rest], tensor: b}
    - {op: remainder, check: backward, dtype: float16, regime: periodic, tensor: b, max_ratio: 3}
    - {op: normalize, dtype: float16, when: "axis == 0 and shape[0] > 1000", max_error: 1.5}
    - {op: [logsumexp, norm, std], check: backward, dtype: float16, regime: periodic, when: "axis == 0 and shape[0] > 1000", max_error: 3}
    - {op: [sum, mean, var, logsumexp, norm, std], dtype: float16, when: "axis not in (None, -1) and max(np.take(shape, axis).flat) > 1000"}
    - {op: cumsum, dtype: float16, when: "shape[axis] > 1000"}
    - {op: cumsum, dtype: bfloat16, when: "shape[axis] > 1000", max_ratio: 25}
    - {op: batch_norm, check: [backward, double_backward], not_variant: fused, dtype: float16, when: "np.prod(shape) > 1000 * shape[axis]"}
    - {op: dense, check: [backward, double_backward], dtype: float16, when: "np.prod(leading[:-1]) > 1000"}
    - {op: matmul, check: [backward, double_backward], dtype: float16, when: "batch_a != batch_b and max(batch_a + batch_b) > 1000"}
    - {op: local_conv2d, check: backward, dtype: float16, when: bias and batch > 1000}
    - {op: [sum, mean], check: forward, dtype: float16, regime: [spread, mass_first, mass_last, mass_rest], max_ratio: 15}
    - {op: softmax, dtype: float16, regime: [mass_first, mass_last, mass_rest], max_ratio: 4}
  symptom: {max_ratio: 180, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: sum/axis=0,shape=[4099,1,1,2]/float16/positive
  finding: {input: "the sum of 4,099 positive values over axis 0, float16", actual: "2998", right: "3278"}

tanh-gelu-gradient-overflows:
  kind: accuracy
  cause: >-
    The tanh form is differentiated term by term. In float16 the slope of its cubic overflows where the slope of
    tanh is already 0, which gives inf * 0.
  versions: "==2.22.*"
  match:
    - {op: gelu, check: [backward, double_backward, jvp], dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread], when: approximate}
  symptom: {non_finite: true, where: abs(x) > 30}
  example: gelu/approximate=true,shape=[1],x=300/float16
  finding: {input: "gradient at x = 300, float16", actual: "NaN", right: "1"}

trigamma-is-wrong-for-negative-x:
  kind: bug
  cause: >-
    The second derivative of lgamma is a Hurwitz zeta, whose float32 series takes nine steps up from x and then
    an expansion that needs a large positive argument. float64 steps until it has one.
  versions: "==2.22.*"
  match:
    - {op: lgamma, check: double_backward, dtype: [float32, bfloat16], regime: [large, huge, spread]}
  symptom: {non_finite: true, max_ratio: 1e30, tensor: x, where: x < -4}
  example: lgamma/shape=[1],x=-8.5/float32
  finding: {input: "second derivative at x = -8.5, float32", actual: "-2.85e12", right: "9.7586"}

unfused-swiglu-derivative-overflows:
  kind: accuracy
  cause: >-
    Written as silu(gate) * x, the derivative multiplies x by gate before the slope of the sigmoid. In float16
    that product overflows where the slope is 0, which gives inf * 0.
  versions: "==2.22.*"
  match:
    - {op: swiglu, check: double_backward, dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {non_finite: true, tensor: gate, where: abs(x * gate) > 500}
  example: swiglu/shape=[1],x=1000,gate=-1000/float16
  finding: {input: "second derivative in gate at x = 1000, gate = -1000, float16", actual: "NaN", right: "0"}

weighted-cross-entropy-slope-at-zero:
  kind: bug
  cause: weighted_cross_entropy_with_logits is built from abs and relu, whose slopes at 0 are both 0, although the loss is smooth there.
  versions: "==2.22.*"
  match: {op: binary_cross_entropy_with_logits, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread], when: pos_weight != 1}
  symptom: {max_error: 10, where: x == 0}
  example: binary_cross_entropy_with_logits/pos_weight=2.5,shape=[1],target=1,x=0/float32
  finding: {input: "gradient at x = 0, target 1, pos_weight 2.5", actual: "0", right: "-1.25"}

trigamma-steps-up-by-ones:
  kind: convention
  cause: >-
    The second derivative of lgamma is a Hurwitz zeta, whose float64 series has no reflection and takes one step for
    each unit below zero. That is slow, not wrong: around -10⁹ an element takes many seconds.
  versions: "==2.22.*"
  match:
    - {op: lgamma, check: double_backward, dtype: float64, regime: negative1e9}
    - {op: lgamma, check: jvp, variant: forward_over_forward, dtype: float64, regime: negative1e9}
  symptom: {hang: 3}
  example: lgamma/shape=[8],x=-3000000000.5/float64
  finding: {input: "second derivative at x = -3,000,000,000.5, float64", actual: no answer in 3 s, right: "9.8696"}

moments-hold-the-mean-constant:
  kind: bug
  cause: >-
    tf.nn.moments takes the variance about stop_gradient(mean). That leaves the gradient right, and drops a term of the
    second derivative. Later versions put the term back.
  versions: "==2.19.*"
  match:
    - {op: batch_norm, check: double_backward, when: training}
    - {op: [group_norm, layer_norm], check: double_backward}
  symptom: {tensor: x, max_error: 20%}
  example: batch_norm/float32
  finding: {input: "a second derivative of batch normalisation, float32", actual: "0.0839", right: "0.0702"}

cumprod-gradient-is-zero-at-zero:
  kind: bug
  cause: The gradient divides by x, and gives 0 where x is 0. Later versions have a branch for that.
  versions: "==2.19.*"
  match: {op: cumprod, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread]}
  symptom: {max_error: 2, where: "np.any(x == 0, axis, keepdims=True) & (actual == 0)"}
  example: cumprod/axis=0,shape=[2],x=[0,3]/float32
  finding: {input: "gradient of the last product of [0, 3]", actual: "[0, 0]", right: "[3, 0]"}

complex-power-of-zero-is-nan:
  kind: convention
  cause: >-
    A complex power is exp(p log x), which is NaN at x = 0 where the real one is 0 or 1.
  versions: "==2.22.*"
  match: {op: pow, dtype: complex, regime: zeros}
  symptom: {non_finite: true, where: x == 0}
  example: pow/p=0,shape=[1],x=0/complex64/zeros
  finding: {input: "(0 + 0j) ** (0 + 0j)", actual: "NaN", right: "1"}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==2.22.*"
  match:
    - {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b, where: np.isinf(actual)}
    - {op: div, dtype: float16, regime: promoted_far, when: scalar_b, where: actual == 0}
  symptom: {non_finite: true, max_error: 1.5}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "forward on the case below, at y[0, 0]", actual: "-inf", right: "-2260.5"}

cumprod-gradient-lacks-conjugate:
  kind: bug
  cause: >-
    The gradient of cumprod does not conjugate a complex x. That of prod does, but is built from cumprod, so its own
    derivative is wrong.
  versions: "==2.22.*"
  match:
    - {op: cumprod, dtype: complex, check: [backward, double_backward, jvp]}
    - {op: prod, dtype: complex, check: double_backward, tensor: x}
    - {op: prod, dtype: complex, check: jvp, variant: forward_over_forward}
  symptom: {max_error: 6, where: actual != 0}
  example: cumprod/complex64
  finding: {input: "jvp under forward_over_forward on the case below, at y[2, 6, 1]", actual: "128.0941", right: "-36.03324"}

vectorized-roll-mistakes-negative-axis:
  kind: bug
  cause: >-
    The rule of Roll under vectorized_map adds 1 to every axis, so -1 becomes the axis of the samples.
  versions: "==2.22.*"
  match: {op: roll, variant: [vmap, batched], when: np.min(axis) < 0}
  symptom: {max_error: 2.5, where: actual != 0}
  example: roll/float32
  finding: {input: "forward under vmap on the case below, at y[2, 59]", actual: "-2.172175", right: "0.2312201"}

vectorized-bias-add-mistakes-channels:
  kind: bug
  cause: >-
    Under vectorized_map, bias_add with channels first looks for them on the wrong axis, or raises for a matrix that it
    takes outside it.
  versions: "==2.22.*"
  match: {op: axiswise_bias, check: forward, variant: [vmap, vmap_first], when: axis == 1}
  symptom: {max_error: 1, exception: "Shape must be at least rank 3|Dimensions must be equal|Incompatible shapes"}
  example: axiswise_bias/shape=[4,4,4]/float32
  finding: {input: "forward under bias_add+vmap on the case below, at y[0, 3, 3]", actual: "0.9383645", right: "-0.1008345"}

block-lstm-gradient-of-nothing-is-uninitialised:
  kind: bug
  cause: >-
    With an empty batch or no features, BlockLSTMGrad leaves some of its results unwritten, and they hold whatever was in
    memory.
  versions: "==2.22.*"
  match: {op: [lstm, peephole_lstm], check: backward, regime: empty}
  symptom: {max_error: 1e300, non_finite: true}
  example: peephole_lstm/features=0/float32/empty
  finding: {input: "backward under v2 on the case below, at b[6]", actual: "-2.824166", right: "0.2276113"}

sinc-overflows-in-pi-x:
  kind: accuracy
  cause: >-
    sinc takes the sine of π x, which overflows in the last binades of the dtype.
  versions: "==2.22.*"
  match: {op: sinc, check: forward, regime: huge_tiny}
  symptom: {non_finite: true, where: abs(x) > 1e38}
  example: sinc/float32/huge_tiny
  finding: {input: "forward on the case below, at y[0, 2]", actual: "NaN", right: "2.902169e-39"}

cross-multiplies-in-half:
  kind: accuracy
  cause: >-
    cross rounds each product to float16 before it subtracts, so two that overflow give NaN.
  versions: "==2.22.*"
  match: {op: cross, check: forward, dtype: float16, regime: [pm1e3, spread, offset1e3, offset1e4]}
  symptom: {non_finite: true, where: "np.maximum(abs(np.roll(a, -1, -1) * np.roll(b, 1, -1)), abs(np.roll(a, 1, -1) * np.roll(b, -1, -1))) > limits.largest"}
  example: cross/float16/pm1e3
  finding: {input: "forward on the case below, at y[1, 1]", actual: "NaN", right: "0"}

complex-det-second-derivative-is-wrong:
  kind: bug
  cause: >-
    The gradient of det is built on an SVD, and its second derivative in complex numbers is wrong without any error.
  versions: "==2.22.*"
  match:
    - {op: det, check: double_backward, dtype: complex}
    - {op: det, check: jvp, variant: forward_over_forward, dtype: complex}
  symptom: {max_error: 1.5, tensor: [a, y]}
  example: det/complex64
  finding: {input: "jvp under forward_over_forward on the case below, at y[0]", actual: "-7.453093", right: "79.00189"}

svd-gradient-adds-epsilon:
  kind: accuracy
  cause: >-
    The gradient of svd takes each reciprocal as x / (x² + 1e-20), which shows in float64 where singular values are small
    and close.
  versions: "==2.22.*"
  match: {op: [svd, svdvals], check: [backward, double_backward, jvp], dtype: float64, regime: small}
  symptom: {max_error: 1e-9}
  example: svd/m=4,n=4/float64/in:reversed/gy:stepped/small
  finding: {input: "backward on the case below, at a[0, 3]", actual: "269.3922234982503", right: "269.39222351408137"}

eigen-decompositions-lose-more-than-lapack:
  kind: accuracy
  cause: >-
    Eigen's iterations leave somewhat larger errors than LAPACK's, which the limits just fail to hold.
  versions: "==2.22.*"
  match:
    - {op: pinv, check: forward, dtype: float64, regime: huge}
    - {op: svd, check: forward, dtype: float64, regime: small}
  symptom: {max_ratio: 3}
  example: pinv/float64/huge
  finding: {input: "forward on the case below, at y[0, 2]", actual: "1.5930184735695482e-4", right: "1.5930184735696507e-4"}

floordiv-rounds-the-quotient:
  kind: accuracy
  cause: >-
    floordiv takes the floor of the rounded quotient, which is one too large where that rounds up to a whole number or
    underflows to -0. floormod is exact, so the two disagree.
  versions: "==2.22.*"
  match: {op: floor_divide, check: forward, dtype: floats}
  symptom: {max_error: 1, where: "(actual == expected + 1) & (abs(a / b - actual) <= 2 * limits.u * (abs(actual) + limits.smallest_normal))"}
  example: floor_divide/float32/quotients
  finding: {input: "forward on the case below, at y[0, 4]", actual: "3", right: "2"}

floormod-gradient-rounds-the-quotient:
  kind: accuracy
  cause: >-
    The slope of floormod in its divisor is the floor of a quotient that was rounded to float16.
  versions: "==2.22.*"
  match: {op: remainder, check: [backward, double_backward, jvp], dtype: float16, regime: spread}
  symptom: {max_error: 0.05}
  example: remainder/float16/spread
  finding: {input: "backward on the case below", actual: "the gradient of b: the errors of all values together are larger than rounding ex", right: "a result"}

numpy-api-takes-bfloat16-as-integer:
  kind: bug
  cause: >-
    Functions of tf.experimental.numpy do not count bfloat16 as a float, and promote it to float64 as they do an integer.
    The gradient of the result then raises.
  versions: "==2.22.*"
  match: {op: [log2, log10, sinc, trunc], dtype: bfloat16}
  symptom: {dtype: true, exception: expected to be a bfloat16 tensor but is a double}
  example: log2/bfloat16
  finding: {input: "forward on the case below", actual: "dtype float64", right: "bfloat16"}

sinc-has-no-derivative-at-zero:
  kind: bug
  cause: >-
    sinc masks its quotient at 0 with a constant. The gradient there is NaN, and the second derivative in forward mode 0.
  versions: "==2.22.*"
  match:
    - {op: sinc, check: [backward, double_backward], where: x == 0}
    - {op: sinc, check: jvp, variant: forward_over_forward, max_error: 1, where: x == 0}
  symptom: {non_finite: true}
  example: sinc/float32/zeros
  finding: {input: "jvp under forward_over_forward on the case below, at y[2, 16]", actual: "0", right: "25.33953"}

sinc-derivatives-divide-by-powers:
  kind: accuracy
  cause: >-
    The derivatives of sinc divide by powers of π x, which underflow for small x.
  versions: "==2.22.*"
  match:
    - {op: sinc, check: [backward, double_backward], dtype: float16, where: abs(x) < 0.05}
    - {op: sinc, check: [backward, double_backward], regime: spread, where: abs(x) < 1e-6}
  symptom: {non_finite: true}
  example: sinc/float16
  finding: {input: "double backward on the case below, at x[0, 40]", actual: "NaN", right: "5.603914"}

forward-mode-fails-on-gather-nd:
  kind: bug
  cause: >-
    The gradient of gather_nd over one axis is IndexedSlices, which ForwardAccumulator cannot watch.
  versions: "==2.22.*"
  match: {op: gather_nd, check: jvp, when: depth == 1}
  symptom: {exception: "'IndexedSlices' object has no attribute '_id'"}
  example: gather_nd/depth=1/float16
  finding: {input: "jvp on the case below", actual: "AttributeError", right: "a result"}

vectorized-scatter-assumes-int32:
  kind: bug
  cause: >-
    Under vectorized_map, the scatters and gather_nd join an int32 range to the indices, and raise for int64 ones.
  versions: "==2.22.*"
  match: {op: index_put, variant: [vmap, vmap_first, batched]}
  symptom: {exception: "(?s)ConcatV2.* types .int32, int64"}
  example: index_put/float32
  finding: {input: "forward under vmap on the case below", actual: "TypeError", right: "a result"}

scatter-extreme-skips-nan:
  kind: convention
  cause: >-
    tensor_scatter_nd_min and max pass over a NaN among the updates.
  versions: "==2.22.*"
  match: {op: index_put, check: forward, regime: nan, when: "reduction in (\"min\", \"max\")"}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: index_put/depth=1,reduction=min/float64/nan
  finding: {input: "forward on the case below, at y[0, 3, 2]", actual: "0.4990903", right: "NaN"}

adam-subtracts-rounded-beta:
  kind: accuracy
  cause: >-
    ResourceApplyAdam takes 1 - beta2 of a beta2 in float32, which is off by 1.3e-5 for 0.999. It also updates v as v + (g²
    - v) (1 - beta2), which cancels where beta2 is 0.
  versions: "==2.22.*"
  match:
    - {op: adam_step, check: forward, dtype: float32, when: beta2 == 0}
    - {op: adam_step, check: forward, dtype: float32, max_ratio: 15}
  symptom: {max_error: 0.01, tensor: ["y[0]", "y[2]"]}
  example: adam_step/float32/pm1e3
  finding: {input: "forward on the case below, at y[2][1, 42]", actual: "999.9871", right: "1000"}

logcumsumexp-gradient-subtracts-rounded-result:
  kind: accuracy
  cause: >-
    The gradient holds exp(x - y). At large x the logarithm of the sum is rounded out of y, so the weights of equal values
    no longer add up to 1.
  versions: "==2.22.*"
  match:
    # The right second derivative in x is about 0 here, so only the error's own size bounds it.
    - {op: logcumsumexp, check: double_backward, dtype: [float64, float32], regime: negative1e9, max_error: 1e8, where: "abs(actual - expected) < min(100, 1e11 * limits.u)"}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float64, regime: [pm1e9, negative1e9], max_error: 1e-5}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: float32, regime: [pm1e9, negative1e9]}
    - {op: logcumsumexp, check: [backward, double_backward, jvp], dtype: [float16, bfloat16], regime: [pm1e3, spread]}
    - {op: logcumsumexp, check: double_backward, dtype: float16, regime: large, max_share: 5%}
  symptom: {max_error: 100, where: "abs(x).max() > 16"}
  example: logcumsumexp/shape=[2,3,4,5]/float32/pm1e9
  finding: {input: "backward on the case below, at x[0, 2, 3, 0]", actual: "0", right: "2.517996"}

logcumsumexp-jvp-gradient-is-nan:
  kind: bug
  cause: >-
    The gradient of cumulative_logsumexp takes logarithms of the upstream gradient, which forward mode sets to 0. The
    gradient of the tangent is NaN.
  versions: "==2.22.*"
  match: {op: logcumsumexp, check: double_backward, variant: reverse_over_forward}
  symptom: {non_finite: true, tensor: x}
  example: logcumsumexp/float32
  finding: {input: "double backward under reverse_over_forward on the case below, at x[0, 0]", actual: "NaN", right: "0.8108277"}

logcumsumexp-skips-nan:
  kind: convention
  cause: >-
    cumulative_logsumexp passes over a NaN.
  versions: "==2.22.*"
  match: {op: logcumsumexp, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: logcumsumexp/shape=[2,3,4,5]/float32/nan
  finding: {input: "forward on the case below, at y[0, 2, 1, 0]", actual: "-inf", right: "NaN"}

rfft2d-gradient-rounds-its-angles:
  kind: accuracy
  cause: >-
    The gradient of RFFT2D multiplies by a dense DFT matrix, whose angles are products of indices in float32 and lose digits
    along a long axis.
  versions: "==2.22.*"
  match: {op: rfftn, check: [backward, double_backward, jvp], dtype: float32, when: max(shape) > 1000}
  symptom: {max_error: 0.001}
  example: rfftn/shape=[2,4099,2]/float32/positive
  finding: {input: "backward on the case below, at x[0, 3976, 0]", actual: "-34.61221", right: "-34.71473"}
