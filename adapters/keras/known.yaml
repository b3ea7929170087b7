adaptive-pooling-runs-an-oversized-window:
  kind: bug
  cause: >-
    Adaptive pooling always pools with windows of ceil(n / m) and of one more, and gathers from both. Where a cell spans
    a whole axis the second is larger than the input. The gradient of that empty max pool is uninitialised memory, which
    is added to the right one, and forward mode raises.
  versions: "==3.16.*"
  match:
    - {op: adaptive_max_pool2d, check: [backward, double_backward, jvp], when: "1 in [*output_size, *shape[2:]]"}
    - {op: [adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d], check: jvp, when: "1 in [*output_size, *shape[2:]]"}
  symptom:
    max_ratio: 1e308
    non_finite: true
    exception: Negative dimension size caused by subtracting
    tensor: x
    # The memory may hold anything, but it also shows where no gradient belongs, unless it spoils one element only.
    where: |
      is_off = ~(abs(actual - expected) <= 0.01 * abs(expected) + 1e-30)
      return (np.any(is_off & (expected == 0)) | expected.all() | (is_off.sum() < 2)) & ~np.isnan(actual).all()
  example: adaptive_max_pool2d/output_size=[1,1]/float32
  finding: {input: "gradient of AdaptiveMaxPooling2D((1, 1)), x of 2×5×7×3", actual: "63 nonzero values, up to 7.7e31; varies", right: six ones}

atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin. Near it, the quotient
    does.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
  match:
    - {op: atan2, check: double_backward, dtype: float16}
    - {op: atan2, check: double_backward, dtype: [float32, bfloat16], regime: [negative1e9, pm1e9], non_finite: false, tensor: [a, b]}
  symptom: {non_finite: true, max_error: 1.5, where: "(np.hypot(a, b) < 0.125) | (np.hypot(a, b) > 10)"}
  example: atan2/shape_a=[1],shape_b=[1],a=0.01,b=0.01/float16
  finding: {input: "second derivative in a at (0.01, 0.01), float16", actual: "-inf", right: "-4998"}

attention-products-accumulate-in-half:
  kind: accuracy
  cause: dot_product_attention multiplies with tf.einsum, which keeps the running sum of a single query's float16 products in float16.
  versions: "==3.16.*"
  match: {op: scaled_dot_product_attention, dtype: float16, when: queries == 1 and features > 1000}
  symptom: {max_ratio: 5, max_error: 5%}
  example: scaled_dot_product_attention/batch=1,features=4099,heads=1,keys=2,queries=1/float16/mass_first
  finding: {input: "einsum of 4,099 values of 0.7 with two rows of ones, float16", actual: "2984", right: "2870"}

attention-scale-is-float32:
  kind: accuracy
  cause: dot_product_attention computes its default scale in float32, and hands a given one to tf.cast, which makes it float32 first.
  versions: "==3.16.*"
  match: {op: scaled_dot_product_attention, dtype: float64}
  symptom: {max_ratio: 6e7, max_error: 1e-5}
  example: scaled_dot_product_attention/float64
  finding: {input: "six features, float64", actual: "0.18469621727", right: "0.18469623521"}

average-pooling-accumulates-in-half:
  kind: accuracy
  cause: Average pooling keeps both the sum and the count in the 16-bit dtype. In float16 they stop growing at 2,048.
  versions: "==3.16.*"
  match:
    - {op: adaptive_avg_pool2d, check: forward, dtype: float16, regime: positive, when: "max(shape[2:]) > 256", max_error: 1.2}
    - {op: adaptive_avg_pool1d, check: forward, dtype: float16, regime: spread, max_ratio: 2}
    - {op: adaptive_avg_pool3d, check: forward, dtype: [float16, bfloat16], when: "max(shape[2:]) > 256", where: "(actual / expected > 0) & (actual / expected < 1.5)"}
    - {op: adaptive_avg_pool3d, check: [double_backward, jvp], dtype: [float16, bfloat16], when: "max(shape[2:]) > 256", max_error: 0.9}
    - {op: [adaptive_avg_pool1d, adaptive_avg_pool2d], check: [forward, double_backward, jvp], dtype: [float16, bfloat16], when: "max(shape[2:]) > 256"}
  symptom: {max_ratio: {float16: 600, bfloat16: 300}, tensor: [y, gy]}
  example: adaptive_avg_pool2d/output_size=[1,1],shape=[1,1,2,4099]/float16/positive
  finding: {input: "2×4,099 positive values in one cell, float16", actual: "1.438", right: "0.7954"}

bias-gradient-accumulates-in-bfloat16:
  kind: accuracy
  cause: BiasAddGrad adds bfloat16 terms one by one in bfloat16, though it widens float16 ones.
  versions: "==3.16.*"
  match:
    - {op: axiswise_bias, check: backward, dtype: bfloat16, when: "np.prod(shape) > 1000 * shape[axis]"}
    - {op: dense, check: backward, dtype: bfloat16, when: bias and np.prod(leading) > 1000}
    - {op: [gru, simple_rnn], check: backward, dtype: bfloat16, when: bias and batch > 1000, max_ratio: 10}
    # The terms cancel there, so the loss can exceed the sum.
    - {op: depthwise_conv2d, check: backward, dtype: bfloat16, regime: mass_rest, when: bias and batch > 1000, max_error: 1.7}
    - op: &biased [conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, depthwise_conv2d]
      check: backward
      dtype: bfloat16
      when: bias and batch * np.prod(size) > 1000
    - {op: *biased, check: backward, dtype: bfloat16, when: bias and batch * np.prod(size) > 30, max_ratio: 2.5}
  symptom: {max_ratio: 20, tensor: [b, b_x], max_error: {float16: 0.97, bfloat16: 0.995}}
  example: axiswise_bias/shape=[4099,1,1,2]/bfloat16/positive
  finding: {input: "gradient of a bias, for 4,099 upstream values of 0.7, bfloat16", actual: "256", right: "2866"}

bilinear-resize-gradient-is-a-constant:
  kind: bug
  cause: >-
    ResizeBilinearGrad is registered as not differentiable, though it is linear in the upstream gradient. Its
    derivative in that gradient, and so every JVP, silently comes back as None.
  versions: "==3.16.*"
  match:
    - {op: resize_bilinear, check: [double_backward, jvp]}
  symptom: {max_error: 1, tensor: [y, gy], where: actual == 0}
  example: resize_bilinear/float32
  finding: {input: "JVP of resizing [1, 2] to four pixels, along [1, 1]", actual: "None", right: "[1, 1, 1, 1]"}

bilinear-resize-is-float32:
  kind: accuracy
  cause: >-
    Resizing casts the float32 result of tf.image.resize back to the layer's dtype.
  versions: "==3.16.*"
  match:
    - {op: resize_bilinear, check: [forward, backward], dtype: float64}
  symptom: {max_error: 1e-4}
  example: resize_bilinear/output_size=[1,2],shape=[1,1,1,1],x=0.1/float64
  finding: {input: "one pixel of 0.1, float64", actual: "0.10000000149011612", right: "0.1"}

cast-rounds-numbers-to-float32:
  kind: accuracy
  cause: >-
    keras.ops.cast hands a Python number to tf.cast, which makes it float32 first. The ReLU layer casts
    max_value so, and the Rescaling layer its scale and offset.
  versions: "==3.16.*"
  match:
    - {op: clipped_relu, check: forward, dtype: float64, when: max_value != float(np.float32(max_value))}
    - {op: scalar_affine, dtype: float64, when: scale != float(np.float32(scale))}
    - {op: scalar_affine, check: forward, dtype: float64, when: offset != float(np.float32(offset))}
  symptom: {max_error: 1e-6}
  example: clipped_relu/max_value=0.7,shape=[1],x=1/float64
  finding: {input: "ReLU(max_value=0.7) of 1, float64", actual: "0.699999988079071", right: "0.7"}

celu-jvp-overflows:
  kind: accuracy
  cause: >-
    For alpha below 1, forward mode differentiates the quotient x / alpha through x / alpha², which overflows
    float16.
  versions: "==3.16.*"
  match:
    - {op: celu, check: jvp, dtype: float16, regime: [spread], when: alpha < 1}
  symptom: {non_finite: true, where: abs(x) > 1000}
  example: celu/alpha=0.3,shape=[1],x=-10000/float16
  finding: {input: "JVP at x = -10000, alpha 0.3, float16", actual: "NaN", right: "0"}

celu-slope-at-zero-is-doubled:
  kind: bug
  cause: >-
    celu is maximum(x, 0) + alpha expm1(minimum(x, 0) / alpha), and at 0 TensorFlow gives x the whole gradient
    of both.
  versions: "==3.16.*"
  match:
    - {op: celu, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread]}
  symptom: {max_error: 2, where: x == 0}
  example: celu/shape=[1],x=0/float32
  finding: {input: "gradient at x = 0", actual: "2", right: "1"}

convolutions-accumulate-in-half:
  kind: accuracy
  cause: >-
    Conv3D and the gradient kernels of convolutions, which also compute transposed ones, round their partial sums to
    the 16-bit dtype. Conv2D itself does not.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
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
  versions: "==3.16.*"
  match: {op: depthwise_conv2d, check: [backward, double_backward], dtype: [float16, bfloat16], when: batch > 100 or np.prod(size) > 1000}
  symptom: {max_ratio: {float16: 100, bfloat16: 20}, tensor: w, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: depthwise_conv2d/batch=8209,channels=2,kernel=[1,1],multiplier=1,size=[1,1]/float16/positive
  finding: {input: "gradient of sum(y) in a 1×1 filter, 4,099 samples of 1, bfloat16", actual: "256", right: "4096"}

einsum-renames-letters-before-implicit-output:
  kind: bug
  cause: >-
    keras.ops.einsum renames the letters in the order of their appearance. Without an arrow the output's axes are in
    alphabetical order, which the renaming changes.
  versions: "==3.16.*"
  match: {op: einsum, when: '"->" not in equation'}
  symptom: {shape: true, exception: "Expected dimension|[Ss]hapes? .*(compatible|equal)"}
  example: einsum/equation="kj,ji"/float32
  finding: {input: "kj,ji of [[1, 2], [3, 4]] and the identity", actual: "[[1, 2], [3, 4]]", right: "[[1, 3], [2, 4]]"}

erf-of-infinity-is-nan:
  kind: accuracy
  cause: >-
    The float64 kernel of erf returns NaN wherever x² overflows: 1.3e154 is right, and 1.4e154 and inf are not.
  versions: "==3.16.*"
  match:
    - {op: erf, check: forward, dtype: float64, regime: inf}
  symptom: {non_finite: true, where: abs(x) > 1e154}
  example: erf/float64/inf
  finding: {input: "erf(inf), float64", actual: "NaN", right: "1"}

fold-raises-in-forward-mode:
  kind: bug
  cause: >-
    keras.ops.fold loops in a traced graph, and forward mode raises on that loop's tensor lists, which have
    dtype variant. Forward and reverse mode work.
  versions: "==3.16.*"
  match: {op: col2im, check: jvp}
  symptom: {exception: "dtype: 'variant'> is not compatible"}
  example: col2im/kernel=[2,3]/float32
  finding: {input: "any tangent, under ForwardAccumulator", actual: TypeError, right: "the fold of the tangent"}

gelu-constants-are-float32:
  kind: accuracy
  cause: >-
    tf.nn.gelu passes its constants through tf.cast, which makes a Python number float32 first.
  versions: "==3.16.*"
  match:
    - {op: gelu, dtype: float64}
  symptom: {max_error: 1e-5}
  example: gelu/shape=[1],x=1/float64
  finding: {input: "x = 1, float64", actual: "0.8413447419273903", right: "0.8413447460685429"}

istft-divides-by-steady-state-envelope:
  kind: convention
  cause: >-
    tf.signal.inverse_stft_window_fn makes one window for all frames, so it can only divide by the overlap-added squared
    window of an endless signal. Near the ends fewer frames overlap, and the inverse comes out too small there. Centred
    frames at half overlap hide it.
  versions: "==3.16.*"
  match:
    - op: istft
      check: [forward, backward, double_backward, jvp]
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
  versions: "==3.16.*"
  match: {op: istft, check: invalid, variant: [nola_hann_uncentred, nola_short_window_uncentred, nola_hop_beyond_window]}
  symptom: {accepted: true}
  example: istft/float32
  finding:
    input: "istft(stft(x)) of all ones; uncentred hann window of 16, hop 8"
    actual: "0, 0.0016, 0.029, ..."
    right: an error

kl-divergence-clips-probabilities:
  kind: convention
  cause: Both arguments are clipped to at least 1e-7, so a term with p = 0 does not vanish, and one with q = 0 is finite.
  versions: "==3.16.*"
  match: {op: kl_divergence, regime: [zeros, one_zero, integers, spread, pm30]}
  symptom: {max_ratio: 3e15, non_finite: true, where: (p < 1e-7) | (q < 1e-7)}
  example: kl_divergence/float64/one_zero
  finding: {input: "gradient in q where p = 0", actual: "-2.99e-7", right: "0"}

kl-divergence-derivatives-overflow-in-half:
  kind: accuracy
  cause: >-
    The loss is written with log(p / q). Its derivatives hold p / q², and the second also p / q³ and (q / p)², in float16,
    where they overflow for small probabilities.
  versions: "==3.16.*"
  match: {op: kl_divergence, check: [backward, double_backward, jvp], dtype: float16}
  symptom:
    non_finite: true
    where: |
      small = (q < 0.03) | (p < 0.005)
      return small if expected.ndim == q.ndim else small.any(-1)
  example: kl_divergence/float16
  finding: {input: "second derivative in q for probabilities drawn from 0 to 1, float16", actual: "-inf", right: "-2123"}

leaky-relu-slope-is-float32:
  kind: accuracy
  cause: The slope of LeakyRelu is an attribute of type float, so float64 inputs get it rounded to float32.
  versions: "==3.16.*"
  match: {op: leaky_relu, dtype: float64, when: slope != float(np.float32(slope))}
  symptom: {max_error: 1e-7}
  example: leaky_relu/shape=[1],x=-1/float64
  finding: {input: "x = -1, slope 0.2, float64", actual: "-0.20000000298023224", right: "-0.2"}

loss-sums-overflow-in-half:
  kind: accuracy
  cause: The terms of a mean loss or of its tangent, and their sum, are held in float16 and overflow before the division by their count.
  versions: "==3.16.*"
  match:
    - {op: [binary_cross_entropy_with_logits, huber_loss], check: forward, dtype: float16, regime: [offset1e3, offset1e4, pm1e3, spread], when: reduction == "mean"}
    - {op: mse_loss, check: [double_backward, jvp], dtype: float16, regime: [pm1e3, spread], when: reduction != "none"}
    - {op: binary_cross_entropy_with_logits, check: [double_backward, jvp], dtype: float16, regime: spread, when: reduction == "mean"}
  symptom: {non_finite: true, tensor: [y, gy]}
  example: binary_cross_entropy_with_logits/reduction=mean,soft=true/float16/spread
  finding: {input: "the mean loss of 201 logits of sizes up to 10,000, float16", actual: inf, right: "476.3"}

losses-cast-class-indices-to-float:
  kind: bug
  cause: Loss.__call__ casts the targets to the loss's float dtype, so in float16 a class index above 2,048 is rounded to another class.
  versions: "==3.16.*"
  match:
    - {op: cross_entropy, check: forward, dtype: float16, when: classes > 2049, max_error: 0.4}
    - {op: cross_entropy, check: forward, dtype: bfloat16, when: classes > 257, max_error: 0.4}
    - {op: cross_entropy, dtype: float16, when: classes > 2049}
    - {op: cross_entropy, dtype: bfloat16, when: classes > 257}
  symptom: {max_error: 1.5, max_share: 50%, where: np.any(limits.round(1.0 * target) != target)}
  example: cross_entropy/batch=2,classes=4099/float16/positive
  finding: {input: "target 2049, whose logit is 20 among 4,098 zeros, float16", actual: "20.0", right: "0"}

max-pooling-drops-nan-and-infinity:
  kind: convention
  cause: >-
    Max pooling does not propagate NaN. The 2-D kernel also starts from the lowest finite number, which it returns
    for a window that holds only -inf or NaN.
  versions: "==3.16.*"
  match:
    - {op: [max_pool1d, max_pool2d, max_pool3d, adaptive_max_pool2d], check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, where: ~np.isfinite(expected)}
  example: max_pool2d/kernel=[1,1],stride=[1,1]/float32/inf
  finding: {input: "the windows [1, NaN] and [-inf, -inf]", actual: "1 and -3.4e38", right: NaN and -inf}

mean-counts-in-half:
  kind: accuracy
  cause: reduce_mean divides by a count that is held in float16, and so is infinite beyond 65,504.
  versions: "==3.16.*"
  match: {op: mean, check: [double_backward, jvp], dtype: float16, when: np.prod(shape) > 65504}
  symptom: {max_error: 1, where: actual == 0}
  example: mean/keepdims=true,shape=[70000]/float16/positive
  finding: {input: "JVP of the mean of 70,000 values, float16", actual: "0", right: "-0.00203"}

negative-index-counts-from-end:
  kind: convention
  cause: The Embedding layer calls keras.ops.take, which adds the table's length to a negative index.
  versions: "==3.16.*"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: the last row, right: an error}

oversized-window-gives-empty-output:
  kind: convention
  cause: A window that overshoots the input by no more than the stride gives an output size of 0, which is not refused.
  versions: "==3.16.*"
  match:
    op: [im2col, max_pool1d, max_pool2d, max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d]
    check: invalid
    variant: [kernel_too_large, kernel_too_large_strided]
  symptom: {accepted: true}
  example: max_pool2d/size=[3,3]/float32
  finding: {input: "x of 3×3, window 4×4, stride 2", actual: a 0×0 result, right: an error}

partial-products-overflow:
  kind: accuracy
  cause: prod and the derivatives of prod and cumprod hold partial products in the input's dtype, which can overflow although the result is in range.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
  match:
    - op: stft
      check: forward
      not_variant: window_array
      # A constant leaks into bins that the right window leaves empty.
      regime: [positive, negative, offset64, offset1e3, offset1e4, negative1e9]
      when: window_size % 2 and window != "rectangular"
      max_error: 20
    - op: [stft, istft]
      check: [forward, backward, double_backward, jvp]
      not_variant: window_array
      when: window_size % 2 and window != "rectangular"
  symptom: {max_error: 0.6}
  example: stft/batch=1,center=false,fft_size=15,hop=4,samples=31,window_size=15/float32
  finding: {input: "the first bin of the stft of 15 ones, with a periodic hann window of 15", actual: "7", right: "7.5"}

pow-derivative-at-zero-is-nan:
  kind: bug
  cause: >-
    The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==3.16.*"
  match:
    - {op: pow, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread], when: exponent is None}
    - {op: pow, check: double_backward, regime: [zeros, one_zero, integers, spread], when: exponent == 1}
    - {op: norm, check: double_backward, regime: [zeros, one_zero, integers, spread], when: order == 1}
  symptom: {non_finite: true, tensor: [x, y, gy], where: x == 0}
  example: pow/exponent=1.0,shape=[1],x=0/float32
  finding: {input: "second derivative of x ** 1.0 at 0", actual: "NaN", right: "0"}

pow-jvp-is-nan-where-the-power-overflows:
  kind: accuracy
  cause: >-
    Forward mode gives a constant exponent a tangent of zero, and multiplies that by x^p log x. Where x^p overflows,
    the JVP is 0 * inf, although it is in range itself.
  versions: "==3.16.*"
  match:
    - {op: pow, check: jvp, dtype: float16, regime: [huge, offset64], when: exponent == 3, where: abs(x) > 40}
    - {op: norm, check: jvp, dtype: float16, regime: [pm1e3, offset1e3, offset1e4, spread], when: order == 1}
  symptom: {non_finite: true}
  example: pow/exponent=3.0,shape=[8],x=41/float16
  finding: {input: "JVP of x ** 3.0 at 50, along 1/8, float16", actual: NaN, right: "937.5"}

pow-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The factors of p (p - 1) x^(p - 2) are formed in float16, where one overflows though the product fits: the
    power for small x, or p (p - 1) for large p.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
  match: {op: pow, check: [backward, jvp], dtype: float16, regime: [small, subnormal], when: exponent is None}
  symptom: {non_finite: true, where: abs(x) < 1e-4}
  example: pow/float16/small
  finding: {input: "JVP in x at x = 1e-5, p = 0.01, float16", actual: inf, right: "890"}

prelu-slope-at-zero-is-zero:
  kind: convention
  cause: >-
    PReLU is relu(x) - w relu(-x), so its slope at 0 is 0, and not between w and 1. That shows where w is 1, and
    the op has no kink.
  versions: "==3.16.*"
  match:
    - {op: prelu, check: [backward, double_backward, jvp], regime: [zeros, one_zero, integers, spread]}
  symptom: {max_error: 1, where: (x == 0) & (actual == 0)}
  example: prelu/shape=[1,1],x=0,w=1/float32
  finding: {input: "gradient at x = 0, w = 1", actual: "0", right: "1"}

prod-second-derivative-underflows:
  kind: accuracy
  cause: >-
    The gradient of prod is made of running products, and their own gradient divides them by each factor. Where a running
    product underflows in float16, the second derivative is lost with it, although it is in range.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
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

recurrent-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative of a recurrent layer holds its intermediates in float16. With inputs near 1e4 they
    overflow and leave NaN, where the same values give a finite result in a wider dtype.
  versions: "==3.16.*"
  match: {op: [lstm, gru, simple_rnn], check: double_backward, dtype: float16, regime: [spread, pm1e3, offset1e3, offset1e4]}
  symptom: {non_finite: true, tensor: [x, w_x, w_h, b, b_x, b_h, h0, c0]}
  example: lstm/float16/spread
  finding: {input: "an LSTM's second derivative in x, with sizes from 1e-4 to 1e4", actual: NaN, right: "0"}

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==3.16.*"
  match:
    - {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
    - {op: gather, check: backward, dtype: [float16, bfloat16], when: "np.prod(index_shape) > 100 * shape[axis]", max_error: 0.8}
    - {op: scatter_add, check: [forward, double_backward, jvp, identity], dtype: [float16, bfloat16], when: "count > 100 * shape[axis]"}
  symptom: {max_ratio: {float16: 100, bfloat16: 15}, tensor: [w, x, y, gy, left], max_error: {float16: 0.97, bfloat16: 0.995}}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

sigmoid-cross-entropy-of-infinity-is-nan:
  kind: convention
  cause: The loss is max(x, 0) - x target + log1p(exp(-|x|)), in which an infinite logit meets a zero target or itself.
  versions: "==3.16.*"
  match: {op: binary_cross_entropy_with_logits, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: binary_cross_entropy_with_logits/float32/inf
  finding: {input: "x = inf, target 0", actual: NaN, right: inf}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of SigmoidGrad is g - 2 g y, with g the product of both incoming gradients. 2 g overflows
    float16 for g above 32,752, and where the sigmoid y has saturated at 0 that gives inf * 0.
  versions: "==3.16.*"
  match:
    - op: dense
      check: double_backward
      dtype: float16
      regime: [spread, offset1e3, offset1e4, pm1e3]
      when: activation == "sigmoid"
    - {op: glu, check: double_backward, dtype: float16, regime: [spread, offset1e4]}
  symptom: {non_finite: true, tensor: [x, w, b]}
  example: dense/activation=sigmoid,features=19,leading=[4],units=7/float16/spread
  finding: {input: "second derivative of sigmoid at -100, along 40,000, float16", actual: NaN, right: "0"}

slogdet-second-derivative-goes-through-svd:
  kind: bug
  cause: >-
    The gradient is a pseudoinverse built from an SVD, so the second derivative goes through the SVD's own gradient. That
    divides by gaps between singular values: it loses digits where they are close, and is wrong where they are equal. The
    same holds for det, and for pinv's first derivative.
  versions: "==3.16.*"
  match:
    - {op: [det, slogdet], check: double_backward, regime: [pm30, pm100, zeros, repeated, integers, ties]}
    - {op: [det, slogdet], check: double_backward, max_ratio: 200}
    - {op: slogdet, check: jvp, variant: forward_over_forward, regime: zeros, tensor: "y[1]"}
    # A matrix that is built from one repeated row has equal singular values.
    - {op: logdet, check: double_backward, layout: broadcast, when: not batch}
    - {op: logdet, check: [double_backward, jvp], regime: integers, when: n == 2 and not batch, tensor: [a, y]}
    - {op: logdet, check: double_backward, regime: [normal, positive, negative, small, large, huge], max_ratio: 100}
    - {op: logdet, check: double_backward}
    - {op: logdet, check: jvp, variant: forward_over_forward, regime: zeros, tensor: y}
  symptom: {max_ratio: 1e16, tensor: a}
  example: logdet/a=[[1,0],[0,1]],n=2/float64
  finding: {input: "Hessian at the 2×2 identity, times [[0, 1], [0, 0]]", actual: "zeros", right: "[[0, 0], [-1, 0]]"}

softmax-of-a-sure-winner-is-below-one:
  kind: accuracy
  cause: >-
    On some processors, such as AMD's with AVX2, float32 softmax gives 1 - 2⁻²⁴ where one logit has all the weight. Its
    derivative there is then 2⁻²⁴ of the logit's tangent in place of 0, which is gross where that tangent is near 10⁹.
  versions: "==3.16.*"
  match:
    - {op: scaled_dot_product_attention, check: jvp, dtype: float32, regime: [pm1e9, negative1e9], max_error: 600}
    - {op: scaled_dot_product_attention, check: double_backward, dtype: float32, regime: [pm1e9, negative1e9]}
  symptom: {max_ratio: 1e19}
  example: scaled_dot_product_attention/float32/pm1e9
  finding: {input: "softmax([0, -1e9, -1e9, -1e9, -1e9]) in 16 rows, float32", actual: "0.99999994", right: "1"}

sorting-ignores-nan:
  kind: convention
  cause: NaN has no place in the order of top_k, on which sort is built, so it may be passed over and leave the numbers around it out of order.
  versions: "==3.16.*"
  match: {op: [sort, top_k], check: forward, regime: nan}
  symptom: {non_finite: true, max_error: 2, max_share: 75%}
  example: sort/shape=[2,3,4,5]/float32/nan
  finding: {input: "sort of [3, NaN, 1, 2]", actual: "[1, 3, NaN, 2]", right: "[1, 2, 3, NaN]"}

squares-overflow-in-half:
  kind: accuracy
  cause: >-
    The sum of squares, or the variance, is held in float16 and overflows before its root is taken. The root is then
    inf, and whatever is divided by it 0.
  versions: "==3.16.*"
  match:
    - {op: cosine_similarity, check: [forward, backward], dtype: float16, regime: [huge, pm30, pm100, pm1e3, spread], non_finite: false}
    - {op: [std, cosine_similarity], dtype: float16, regime: [huge, pm30, pm100, pm1e3, spread]}
    - {op: norm, dtype: float16, regime: [huge, offset64, offset1e3, offset1e4, pm30, pm100, pm1e3, spread], when: order == 2}
    - {op: cosine_similarity, dtype: float16, regime: periodic, when: "shape[axis] > 1000", non_finite: false}
  symptom: {non_finite: true, max_error: 1.9}
  example: norm/shape=[2],x=[300,400]/float16
  finding: {input: "the 2-norm of [300, 400], float16", actual: inf, right: "500"}

stft-of-short-signal-is-empty:
  kind: convention
  cause: tf.signal.stft gives no frames for a signal that is shorter than one frame.
  versions: "==3.16.*"
  match: {op: stft, check: invalid, variant: signal_shorter_than_frame}
  symptom: {accepted: true}
  example: stft/center=false/float32
  finding: {input: "15 samples, uncentred frames of 16", actual: an empty result, right: an error}

sums-accumulate-in-half:
  kind: accuracy
  cause: >-
    A float16 sum, and a running sum in either 16-bit dtype, is rounded to that dtype as it grows. A sum along the last
    axis is taken in parts, and loses far less. Ops built on such sums, and gradients of broadcasts, inherit the error.
  versions: "==3.16.*"
  match:
    - {op: [meshgrid, outer], check: [backward, double_backward], dtype: float16, regime: [positive, periodic, mass_first, mass_last, mass_rest], tensor: b}
    - {op: remainder, check: backward, dtype: float16, regime: periodic, tensor: b, max_ratio: 3}
    - {op: [logsumexp, norm, std, cosine_similarity], check: backward, dtype: float16, regime: periodic, when: "axis == 0 and shape[0] > 1000", max_error: 3}
    - {op: [sum, logsumexp, norm, std], dtype: float16, when: "axis not in (None, -1) and max(np.take(shape, axis).flat) > 1000"}
    - {op: cumsum, dtype: float16, when: "shape[axis] > 1000"}
    - {op: cumsum, dtype: bfloat16, when: "shape[axis] > 1000", max_ratio: 25}
    - {op: cosine_similarity, dtype: float16, when: "axis != -1 and shape[axis] > 1000"}
    - {op: gru, check: backward, dtype: float16, when: bias and reset_after and batch > 1000, max_ratio: 20}
    - {op: matmul, check: [backward, double_backward], dtype: float16, when: "batch_a != batch_b and max(batch_a + batch_b) > 1000"}
    - {op: depthwise_conv2d, check: backward, dtype: float16, when: 'data_format == "NCHW" and np.prod(size) > 1000', tensor: b, max_ratio: 3}
    - {op: sum, check: forward, dtype: float16, regime: [spread, mass_first, mass_last, mass_rest], max_ratio: 15}
    - {op: softmax, dtype: float16, regime: [mass_first, mass_last, mass_rest], max_ratio: 4}
  symptom: {max_ratio: 180, max_error: {float16: 0.97, bfloat16: 0.995}}
  example: sum/axis=0,shape=[4099,1,1,2]/float16/positive
  finding: {input: "the sum of 4,099 positive values over axis 0, float16", actual: "2998", right: "3278"}

tanh-gelu-gradient-overflows:
  kind: accuracy
  cause: >-
    The tanh form is differentiated term by term. In float16 the slope of its cubic overflows where the slope of
    tanh is already 0, which gives inf * 0.
  versions: "==3.16.*"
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
  versions: "==3.16.*"
  match:
    - {op: lgamma, check: double_backward, dtype: [float32, bfloat16], regime: [large, huge, spread]}
  symptom: {non_finite: true, max_ratio: 1e30, tensor: x, where: x < -4}
  example: lgamma/shape=[1],x=-8.5/float32
  finding: {input: "second derivative at x = -8.5, float32", actual: "-2.85e12", right: "9.7586"}

trigamma-steps-up-by-ones:
  kind: convention
  cause: >-
    The second derivative of lgamma is a Hurwitz zeta, whose float64 series has no reflection and takes one step for
    each unit below zero. That is slow, not wrong: around -10⁹ an element takes many seconds.
  versions: "==3.16.*"
  match:
    - {op: lgamma, check: double_backward, dtype: float64, regime: negative1e9}
    - {op: lgamma, check: jvp, variant: forward_over_forward, dtype: float64, regime: negative1e9}
  symptom: {hang: 3}
  example: lgamma/shape=[8],x=-3000000000.5/float64
  finding: {input: "second derivative at x = -3,000,000,000.5, float64", actual: no answer in 3 s, right: "9.8696"}

ties-go-to-the-first-operand:
  kind: bug
  cause: >-
    hypot and logaddexp are written with tf.maximum, which gives its first operand the whole gradient at a tie, although both
    functions are smooth there. Later versions are right.
  versions: "==3.13.*"
  match: {op: [hypot, logaddexp], check: [backward, double_backward, jvp], regime: [ties, spread]}
  symptom: {max_error: 2, where: abs(a) == abs(b)}
  example: logaddexp/float32/ties
  finding: {input: "gradient of logaddexp at (1, 1)", actual: "(1, 0)", right: "(0.5, 0.5)"}

hypot-second-derivative-overflows-in-half:
  kind: accuracy
  cause: hypot divides by its larger operand, and the second derivative holds that one's inverse square in float16.
  versions: "==3.13.*"
  match: {op: hypot, check: double_backward, dtype: float16}
  symptom: {non_finite: true, where: "np.maximum(abs(a), abs(b)) < 0.02"}
  example: hypot/float16
  finding: {input: "a second derivative at small operands, float16", actual: "-inf", right: "-123.4"}

hypot-has-no-curvature-at-a-zero-operand:
  kind: bug
  cause: hypot takes tf.abs of its operands, whose slope at 0 is 0. The second derivative in an operand that is 0 is lost.
  versions: "==3.13.*"
  match: {op: hypot, check: double_backward, regime: [zeros, one_zero, integers, spread]}
  symptom: {max_error: 2, tensor: [a, b], where: (a == 0) | (b == 0)}
  example: hypot/a=0,b=1,shape_a=[1],shape_b=[1]/float32
  finding: {input: "second derivative in a at (0, 1)", actual: "0", right: "1"}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==3.16.*"
  match:
    - {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b, where: np.isinf(actual)}
    - {op: div, dtype: float16, regime: promoted_far, when: scalar_b, where: actual == 0}
  symptom: {non_finite: true, max_error: 1.5}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "forward on the case below, at y[0, 0]", actual: "-inf", right: "-2260.5"}

integer-products-go-through-floats:
  kind: accuracy
  cause: >-
    On TensorFlow, matmul and einsum cast integers to a float dtype and back, so products that the float does not hold come
    out rounded, and those past the integer's range do not wrap.
  versions: "==3.16.*"
  match: {op: [matmul, einsum], dtype: integers, check: forward, regime: [ends, wide]}
  symptom: {max_error: 2.5}
  example: matmul/int64/wide
  finding: {input: "forward on the case below, at y[3, 1]", actual: "39987318051831808", right: "39987313571009403"}

mean-of-nothing-is-not-nan:
  kind: convention
  cause: >-
    A loss divides its sum by the count with divide_no_nan, so the mean of no terms is 0. With no samples it is not reduced
    at all.
  versions: "==3.16.*"
  match:
    - {op: mse_loss, check: forward, regime: empty, where: actual == 0}
    - {op: cross_entropy, check: forward, regime: empty}
  symptom: {non_finite: true, shape: true}
  example: mse_loss/shape=[3,0]/float32/empty
  finding: {input: "forward on the case below, at y[]", actual: "0", right: "NaN"}

group-norm-weight-gradient-of-nothing:
  kind: convention
  cause: >-
    With no elements in a group the mean is NaN, and the gradient of the weight multiplies it by a sum of zero.
  versions: "==3.16.*"
  match: {op: group_norm, check: backward, regime: empty}
  symptom: {non_finite: true, tensor: w, where: expected == 0}
  example: group_norm/shape=[2,4,0,6]/float32/empty
  finding: {input: "backward on the case below, at w[0]", actual: "NaN", right: "0"}

rms-norm-gives-a-scalar-an-axis:
  kind: convention
  cause: >-
    rms_normalization turns a tensor without axes into a vector of one element, and returns that.
  versions: "==3.16.*"
  match: {op: rms_norm, when: "shape == []"}
  symptom: {shape: true}
  example: rms_norm/shape=[]/float32/probe
  finding: {input: "forward on the case below", actual: "shape [1]", right: "[]"}

cross-multiplies-in-half:
  kind: accuracy
  cause: >-
    cross rounds each product to float16 before it subtracts, so two that overflow give NaN.
  versions: "==3.16.*"
  match: {op: cross, check: forward, dtype: float16, regime: [pm1e3, spread, offset1e3, offset1e4]}
  symptom: {non_finite: true, where: "np.maximum(abs(np.roll(a, -1, -1) * np.roll(b, 1, -1)), abs(np.roll(a, 1, -1) * np.roll(b, -1, -1))) > limits.largest"}
  example: cross/float16/pm1e3
  finding: {input: "forward on the case below, at y[1, 1]", actual: "NaN", right: "0"}

floormod-gradient-rounds-the-quotient:
  kind: accuracy
  cause: >-
    The slope of floormod in its divisor is the floor of a quotient that was rounded to float16.
  versions: "==3.16.*"
  match: {op: remainder, check: [backward, double_backward, jvp], dtype: float16, regime: spread}
  symptom: {max_error: 0.05}
  example: remainder/float16/spread
  finding: {input: "backward on the case below", actual: "the gradient of b: the errors of all values together are larger than rounding ex", right: "a result"}

svd-gradient-adds-epsilon:
  kind: accuracy
  cause: >-
    The gradient of svd takes each reciprocal as x / (x² + 1e-20), which shows in float64 where singular values are small
    and close.
  versions: "==3.16.*"
  match: {op: [svd, svdvals, matrix_norm], check: [backward, double_backward, jvp], dtype: float64, regime: small}
  symptom: {max_error: 1e-9}
  example: svd/m=4,n=4/float64/in:reversed/gy:stepped/small
  finding: {input: "backward on the case below, at a[0, 3]", actual: "269.3922234982503", right: "269.39222351408137"}

eigen-decompositions-lose-more-than-lapack:
  kind: accuracy
  cause: >-
    Eigen's iterations leave somewhat larger errors than LAPACK's, which the limits just fail to hold.
  versions: "==3.16.*"
  match:
    - {op: svd, check: forward, dtype: float64, regime: small}
  symptom: {max_ratio: 3}
  example: svd/m=4,n=4/float64/in:reversed/gy:stepped/small
  finding: {input: "a singular vector of a small 4 x 4 matrix in float64", actual: "off by 1e-14", right: "within 8e-15"}

mish-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative of mish multiplies x by the upstream gradient and the tangent in float16, which overflows, and
    then by a slope that is 0.
  versions: "==3.16.*"
  match: {op: mish, check: double_backward, dtype: float16, regime: spread}
  symptom: {non_finite: true, tensor: x, where: abs(x) > 5000}
  example: mish/float16/spread
  finding: {input: "double backward on the case below, at x[1, 35]", actual: "NaN", right: "0"}

sign-reads-uint32-as-signed:
  kind: bug
  cause: >-
    sign casts unsigned integers to int32 and back, so a uint32 from 2³¹ on has the sign 4294967295.
  versions: "==3.16.*"
  match: {op: sign, check: forward, dtype: uint32}
  symptom: {max_error: 5e9, where: x >= 2**31}
  example: sign/uint32/ends
  finding: {input: "forward on the case below, at y[0, 0]", actual: "4.294967e+09", right: "1"}

argmax-ranks-negative-zero-lower:
  kind: convention
  cause: >-
    argmax takes -0 to be less than 0, where NumPy gives the first of the two.
  versions: "==3.16.*"
  match: {op: argmax, check: forward, regime: zeros}
  symptom: {max_error: 1, where: actual > expected}
  example: argmax/axis=0,keepdims=true,shape=[2,3,4,5]/float64/zeros
  finding: {input: "forward on the case below, at y[0, 0, 0, 2]", actual: "1", right: "0"}
