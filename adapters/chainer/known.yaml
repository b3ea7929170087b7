atan-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative divides by x⁴ + 2x² + 1, which overflows float16 from 16 on. The result is then 0, or NaN if
    the numerator overflows too.
  versions: "==7.8.*"
  match: {op: atan, check: double_backward, dtype: float16, regime: [large, huge, offset1e4, pm30, spread]}
  symptom: {max_ratio: 25, non_finite: true, tensor: x, where: abs(x) > 15}
  example: atan/shape=[1],x=16/float16
  finding: {input: "second derivative at x = 16, float16", actual: "0", right: "-0.000484"}

atan2-gradient-squares-operands:
  kind: accuracy
  cause: >-
    The gradient divides by a² + b², which overflows float16 once the point is 256 from the origin.
  versions: "==7.8.*"
  match:
    - {op: atan2, check: backward, dtype: float16, regime: [huge, offset1e3, offset1e4, pm1e3, spread]}
  symptom: {max_error: 1.5, where: "np.hypot(a, b) > 250"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "gradient in a at (300, 300), float16", actual: "0", right: "0.001667"}

atan2-second-derivative-leaves-range:
  kind: accuracy
  cause: >-
    The second derivative divides by (a² + b²)², which in float16 overflows beyond 16 from the origin and
    underflows near it.
  versions: "==7.8.*"
  match:
    - {op: atan2, check: double_backward, dtype: float16}
  symptom: {non_finite: true, max_ratio: 60, where: "(np.hypot(a, b) < 0.125) | (np.hypot(a, b) > 10)"}
  example: atan2/shape_a=[1],shape_b=[1],a=300,b=300/float16
  finding: {input: "second derivative at (300, 300), float16", actual: "NaN", right: "-5.6e-6"}

average-pooling-overwrites-upstream-gradient:
  kind: bug
  cause: >-
    With pad_value=None, the backward of average_pooling_nd divides the upstream gradient in place. Whatever shares
    that array, such as the other operand of an addition, gets a wrong gradient.
  versions: "==7.8.*"
  match: {op: [avg_pool1d, avg_pool2d, avg_pool3d], check: [backward, double_backward], when: not count_pad}
  symptom: {changed: true, exception: "ValueError: output array is read-only"}
  example: avg_pool2d/batch=1,channels=1,count_pad=false,size=[2,2]/float32
  finding: {input: "gradient in m of average_pooling_nd(x, 2, pad_value=None) + m, x of 2×2", actual: "0.25", right: "1"}

batch-norm-gradient-scales-late:
  kind: accuracy
  cause: >-
    The gradient multiplies each standardised value by a sum over the batch, and only then divides by the batch's size.
    For an outlier in a large batch, that product overflows float16.
  versions: "==7.8.*"
  match:
    op: batch_norm
    check: backward
    dtype: float16
    regime: [mass_first, mass_last, mass_rest]
    when: training and np.prod(shape) > 1000 * shape[axis]
  symptom: {non_finite: true, tensor: x, max_share: 1%}
  example: batch_norm/shape=[4099,1,1,2]/float16/mass_rest
  finding: {input: "gradient of 32 y[0] in x[0], for a 1 among 4,098 zeros, float16", actual: "-inf", right: "149.2"}

batch-norm-second-derivative-divides-by-gamma:
  kind: bug
  cause: The second derivative in gamma is computed as r / gamma, from a first gradient that gamma scaled, so it is 0 / 0 where gamma is 0.
  versions: "==7.8.*"
  match: {op: batch_norm, check: double_backward, regime: [zeros, one_zero, integers, spread], when: training}
  symptom: {non_finite: true, tensor: w, where: w == 0}
  example: batch_norm/shape=[3,1],w=[0],x=[1,2,4]/float32
  finding: {input: "second derivative of y[0] in x[0] and gamma, at x = [1, 2, 4] and gamma = 0", actual: NaN, right: "0.2291"}

col2im-trusts-its-input:
  kind: convention
  cause: Im2ColGrad is internal, and takes the number of windows from its input without comparing it with the image.
  versions: "==7.8.*"
  match: {op: col2im, check: invalid, variant: too_few_positions}
  symptom: {accepted: true}
  example: col2im/kernel=[2,3]/float32
  finding: {input: "4×4 windows for an image that has 5×4", actual: a result, right: an error}

cross-entropy-clips-targets:
  kind: convention
  cause: With enable_double_backprop, targets are clipped to the classes that exist. Without it, the same call raises.
  versions: "==7.8.*"
  match: {op: cross_entropy, check: invalid, variant: double_backprop}
  symptom: {accepted: true}
  example: cross_entropy/float32
  finding: {input: "logits [1, 2, 3] and target 3", actual: "0.4076, the loss for target 2", right: an error}

deconvolution-filter-gradient-alone-raises:
  kind: bug
  cause: >-
    When the gradient of x is not wanted, deconvolution_2d's backward hands the variables x and W to a method that
    expects their shapes. So a network cannot start with this layer.
  versions: "==7.8.*"
  match: {op: conv_transpose2d, check: backward, variant: "only:w"}
  symptom: {exception: "ValueError: .* values to unpack"}
  example: conv_transpose2d/batch=1,bias=false,channels=1,filters=1,kernel=[1,1],size=[1,2],stride=[1,1],w=3.0,x=[1.0,2.0]/float32
  finding: {input: "gradient of sum(y) in W alone, x = [1, 2], W = 3", actual: ValueError, right: "3"}

div-of-constant-squares-divisor:
  kind: accuracy
  cause: >-
    The gradient of a constant over b divides by b², and the second derivative by b³ too. In float16 these overflow from
    256 and from 41 on, and the result is then 0.
  versions: "==7.8.*"
  match:
    op: div
    check: [backward, double_backward]
    dtype: float16
    regime: [huge, offset64, pm100, pm1e3, spread]
    when: scalar_a is not None
  symptom: {max_ratio: 25, where: abs(b) > 15}
  example: div/scalar_a=0.7/float16/spread
  finding: {input: "gradient of 100 / b at b = 300, float16", actual: "0", right: "-0.00111"}

div-second-derivative-squares-divisor:
  kind: accuracy
  cause: >-
    The second derivatives of a / b divide by b * b and by b * b * b, which leave float16's range
    long before the result does.
  versions: "==7.8.*"
  match: {op: div, check: double_backward, dtype: float16, when: scalar_a is None and scalar_b is None}
  symptom: {non_finite: true, max_ratio: 500, where: (abs(b) < 0.05) | (abs(b) > 15)}
  example: div/a=300,b=300,shape_a=[1],shape_b=[1]/float16
  finding: {input: "b's gradient of a / b, differentiated in the upstream gradient, at a = b = 300, float16", actual: "0", right: "-0.00333"}

full-peepholes-spread-nan:
  kind: convention
  cause: >-
    StatefulPeepholeLSTM's peepholes are full matrices, so their zeros carry a NaN from one unit's cell to the gates
    of all the others.
  versions: "==7.8.*"
  match: {op: peephole_lstm, check: forward, regime: inf}
  symptom: {non_finite: true, max_share: 50%}
  example: peephole_lstm/float32/inf
  finding: {input: "inputs of inf and -inf, which make some units' cells NaN", actual: NaN in another unit, right: "0"}

layer-norm-gradient-overflows-for-small-variance:
  kind: accuracy
  cause: >-
    The gradient passes through 1 / variance and the variance's own gradient, which grow as the variance shrinks and
    overflow float16 long before the result does. Among thousands of short rows, some have a variance so small.
  versions: "==7.8.*"
  match:
    - op: layer_norm
      check: double_backward
      dtype: float16
      when: "axis == -1 and shape[-1] <= 4 and eps < 1e-3"
      tensor: [x, gy]
      max_error: 10
      where: np.var(x, -1, keepdims=True) < 0.01
    - {op: layer_norm, check: [backward, double_backward], dtype: float16, when: "np.prod(shape[axis:]) <= 4 and eps < 1e-3", max_share: 20%}
    - {op: layer_norm, check: [backward, double_backward], dtype: float16, regime: small, when: eps < 1e-3}
  # The finite errors in such a row are the bias's, from sums-accumulate-in-half.
  symptom: {non_finite: true}
  example: layer_norm/b=0,shape=[2],w=1,x=[-0.002,0.002]/float16
  finding: {input: "gradient of y[0] at x = [-0.002, 0.002], float16", actual: "[NaN, NaN]", right: "[95.45, -95.45]"}

local-convolution-has-no-second-derivative:
  kind: bug
  cause: >-
    The backward of local_convolution_2d computes on raw arrays and wraps the results in new variables. That cuts the
    graph, so second derivatives through x and W are silently missing.
  versions: "==7.8.*"
  match: {op: local_conv2d, check: double_backward}
  symptom:
    max_error: 1.9
    tensor: [x, w, gy]
    # gy's gradient keeps the bias's term, and lacks sums of the size of x and w.
    where: |
      lost = 6 * np.sqrt(channels * np.prod(kernel)) * (np.sqrt(np.mean(x**2)) + np.sqrt(np.mean(w**2)))
      is_gy = expected.shape == (batch, filters, *positions)
      return (actual == 0) & (expected.shape in (x.shape, w.shape)) | (abs(actual - expected) < lost) & is_gy
  example: local_conv2d/batch=1,bias=false,channels=1,filters=1,kernel=[1,1],size=[1,1],w=3.0,x=2.0/float32
  finding: {input: "d²y / dx dW at x = 2, W = 3", actual: None, right: "1"}

local-convolution-trusts-its-weights:
  kind: convention
  cause: >-
    local_convolution_2d takes the number of positions from W and never compares it with what x and the stride give.
    It ignores the rest of the input, and with stride 0 reads the first window every time.
  versions: "==7.8.*"
  match: {op: local_conv2d, check: invalid, variant: [too_few_positions, stride_zero]}
  symptom: {accepted: true}
  example: local_conv2d/bias=false/float32
  finding: {input: "W for 2×2 positions, an input that gives 3×3", actual: a 2×2 result, right: an error}

log-softmax-rounds-at-the-maximum:
  kind: accuracy
  cause: >-
    The log of the sum is added to the row's maximum before both are subtracted from x. Beside a large maximum, float16
    rounds it away.
  versions: "==7.8.*"
  match:
    - {op: log_softmax, check: forward, dtype: float16, regime: [pm100, pm1e3, spread]}
    - {op: log_softmax, check: forward, dtype: float16, regime: [offset64, offset1e3, offset1e4], max_ratio: 100}
  symptom: {max_ratio: 20}
  example: log_softmax/axis=0/float16/spread
  finding: {input: "[10000, 10000], float16", actual: "[0, 0]", right: "[-0.693, -0.693]"}

max-pooling-second-derivative-reads-padding:
  kind: convention
  cause: >-
    The default cover_all=True can make a window that holds only padding, whose output is -inf. The double backward pads the
    incoming direction with -inf too, so that window gets -inf where the spec has 0. Finite outputs are not affected.
  versions: "==7.8.*"
  match:
    op: max_pool2d
    check: double_backward
    when: rounding == "cover_all" and sides != ref.padding(size, kernel, stride, pad, 1, "ceil")
  symptom: {non_finite: true, tensor: gy, where: (expected == 0) & np.isinf(actual)}
  example: max_pool2d/batch=1,channels=1,pad=[1,1],rounding=cover_all,size=[1,1],x=5.0/float32
  finding: {input: "d sum(gx) / d gy, x of 1×1, window 2, stride 2, pad 1", actual: "[[1, -inf], [-inf, -inf]]", right: "[[1, 0], [0, 0]]"}

negative-index-counts-from-end:
  kind: convention
  cause: embed_id indexes the table as NumPy does, so -1 is the last row; it checks the range only in debug mode.
  versions: "==7.8.*"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: the last row, right: an error}

normalisation-variance-overflows-in-half:
  kind: accuracy
  cause: Squared deviations and their sum are held in float16. Once they overflow, every standardised value is 0.
  versions: "==7.8.*"
  match:
    - {op: [layer_norm, group_norm], dtype: float16, regime: [huge, pm100, pm1e3, spread]}
    - {op: batch_norm, dtype: float16, regime: [huge, pm100, pm1e3, spread], when: training}
  symptom: {non_finite: true, max_error: 1.9, tensor: [y, x, w, gy]}
  example: layer_norm/b=0,shape=[3],w=1,x=[-300,0,300]/float16
  finding: {input: "layer_norm of [-300, 0, 300], float16", actual: "[0, 0, 0]", right: "[-1.225, 0, 1.225]"}

pad-gradient-ignores-the-mode:
  kind: bug
  cause: >-
    F.pad takes every mode of numpy.pad, but its gradient only crops, which is right for a constant alone.
  versions: "==7.8.*"
  match:
    - {op: pad, check: [backward, double_backward], when: mode != "constant"}
  symptom:
    max_error: 1.9
    # Only the elements that the padding copies, and in gy's gradient the padding itself.
    where: |
      near = [np.minimum(i, n - 1 - i) < max(p) + (mode == "reflect") for i, n, p in zip(position, expected.shape, widths) if any(p)]
      return np.any(np.broadcast_arrays(*near), 0)
  example: pad/mode=edge/float32
  finding: {input: "gradient of the sum of [1, 2, 3] padded by 1 in mode edge", actual: "[1, 1, 1]", right: "[2, 1, 2]"}

partial-products-overflow-in-half:
  kind: accuracy
  cause: >-
    The derivatives of prod and cumprod are built from running products in float16, which can overflow, and then
    meet a zero or each other, although the derivative is in range.
  versions: "==7.8.*"
  match:
    - {op: prod, check: double_backward, dtype: float16, regime: pm1e3, when: axis == -1, max_share: 90%}
    - {op: prod, check: [backward, double_backward], dtype: float16, regime: [large, huge, pm100, pm1e3, spread]}
    - {op: cumprod, check: [backward, double_backward], dtype: float16, regime: [large, huge, pm100, pm1e3, spread]}
  symptom:
    non_finite: true
    where: |
      along = tuple(axis) if isinstance(axis, list) else axis
      large = np.prod(np.maximum(abs(x), 1), along, keepdims=True) > limits.largest / 16
      return (large if expected.ndim == x.ndim else large.reshape(expected.shape)) & ~(actual * expected < 0)
  example: prod/axis=null,keepdims=true,shape=[2,3,2,3]/float16/spread
  finding: {input: "gradient of the product of 36 values with sizes up to 10,000 and two zeros, float16", actual: NaN, right: "0"}

pow-derivative-at-zero-is-nan:
  kind: bug
  cause: >-
    The slope p x^(p - 1) is 0 * inf at x = 0 and p = 0. The second derivative of x^1 meets the same product.
  versions: "==7.8.*"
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
  versions: "==7.8.*"
  match:
    - {op: pow, check: [backward, double_backward], regime: [zeros, one_zero, integers, spread, pm30, pm100, pm1e3, pm1e9], when: exponent is None}
  symptom: {non_finite: true, where: x == 0}
  example: pow/shape=[1],x=0,p=2/float32
  finding: {input: "gradient in p at x = 0, p = 2", actual: "NaN", right: "0"}

pow-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The factors of p (p - 1) x^(p - 2) are formed in float16, where one overflows though the product fits: the
    power for small x, or p (p - 1) for large p.
  versions: "==7.8.*"
  match:
    - {op: pow, check: double_backward, dtype: float16, when: exponent is None}
  symptom: {non_finite: true, max_share: 90%}
  example: pow/shape=[1],x=0.001,p=0.0004/float16
  finding: {input: "second derivative in x at x = 0.001, p = 0.0004, float16", actual: "-inf", right: "-398"}

recurrent-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative of a recurrent layer holds its intermediates in float16. With inputs near 1e4 they
    overflow and leave NaN, where the same values give a finite result in a wider dtype.
  versions: "==7.8.*"
  match: {op: [lstm, peephole_lstm, gru, simple_rnn], check: double_backward, dtype: float16, regime: [spread, pm1e3, offset1e3, offset1e4]}
  symptom: {non_finite: true, tensor: [x, w_x, w_h, b, b_x, b_h, h0, c0, peepholes]}
  example: lstm/float16/spread
  finding: {input: "an LSTM's second derivative in x, with sizes from 1e-4 to 1e4", actual: NaN, right: "4.4e-08"}

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==7.8.*"
  match:
    - {op: embedding, check: backward, dtype: float16, when: np.prod(shape) > 100 * rows}
    - {op: gather, check: backward, dtype: float16, when: "np.prod(index_shape) > 100 * shape[axis]"}
    - {op: scatter_add, check: [forward, double_backward, jvp], dtype: float16, when: "count > 100 * shape[axis]"}
  symptom: {max_ratio: 60, tensor: [w, x, y, gy], max_error: 0.97}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

response-norm-squares-in-half:
  kind: accuracy
  cause: The sum of squares is held in float16, where it overflows once it passes 65,504. The result is then 0.
  versions: "==7.8.*"
  match:
    op: local_response_norm
    check: [forward, backward]
    dtype: float16
    regime: [huge, pm100, pm1e3, offset1e3, offset1e4, spread]
  symptom: {max_error: 1.5}
  example: local_response_norm/shape=[1,1,1,1],x=300.0/float16
  finding: {input: "x = 300, k = 2, alpha = 0.3, beta = 0.75", actual: "0", right: "0.1424"}

response-norm-widens-even-windows:
  kind: convention
  cause: local_response_normalization sums n // 2 channels on each side, so an even n acts as n + 1.
  versions: "==7.8.*"
  match:
    - {op: local_response_norm, check: forward, when: "n % 2 == 0 and shape[1] > n // 2", where: (abs(actual) < abs(expected)) & (actual * expected > 0)}
    - {op: local_response_norm, check: backward, when: "n % 2 == 0 and shape[1] > n // 2"}
  symptom: {max_error: 1.9}
  example: local_response_norm/alpha=1.0,beta=1.0,k=1.0,n=2,shape=[1,3,1,1],x=[1.0,2.0,3.0]/float32
  finding: {input: "x = [1, 2, 3], n = 2, k = alpha = beta = 1", actual: "y[0] = 0.1667", right: "0.5"}

sampler-gradient-widens-half:
  kind: bug
  cause: >-
    The grid's gradient is multiplied by the image's size less 1. From 256 on, NumPy 1 promotes that float16
    product to float32, which Chainer's own check refuses.
  versions: "==7.8.*"
  match:
    - {op: grid_sample, check: [backward, double_backward], dtype: float16, when: "max(shape[2:]) > 256"}
  symptom: {exception: "SpatialTransformerSampler.*has a bug"}
  example: grid_sample/output_size=[1,1],shape=[1,1,257,2]/float16
  finding: {input: "gradient for an image of 257 rows, float16", actual: "TypeError", right: "a result"}

sampler-reads-edge-from-outside:
  kind: convention
  cause: >-
    A point far outside is moved to the padding, where it still reads the edge pixel with weight 0. An inf or
    NaN there gives NaN.
  versions: "==7.8.*"
  match:
    - {op: grid_sample, check: forward, regime: [inf, nan]}
  symptom: {non_finite: true, where: expected == 0}
  example: grid_sample/float32/nan
  finding: {input: "an image of inf, sampled at (-9, -9)", actual: "NaN", right: "0"}

softplus-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The second derivative is e / (1 + e)² with e = exp(beta x), which is inf / inf once e overflows.
  versions: "==7.8.*"
  match:
    - {op: softplus, check: double_backward, regime: [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread]}
    - {op: softplus, check: double_backward, dtype: float16, regime: [large, offset64, pm30]}
    - {op: softplus, check: double_backward, regime: [offset64, pm30], when: beta > 1}
  symptom: {non_finite: true, tensor: x, where: beta * x > 5}
  example: softplus/shape=[1],x=100/float32
  finding: {input: "second derivative at x = 100, float32", actual: "NaN", right: "0"}

sums-accumulate-in-half:
  kind: accuracy
  cause: >-
    Sums are NumPy's, in the input's dtype. Along any axis but the innermost in memory, and in every running sum,
    NumPy rounds to float16 after every term. The gradient of a bias is such a sum, over the batch.
  versions: "==7.8.*"
  match:
    # A sum that stalls leaves each weight several times too large.
    - {op: [softmax, logsumexp], dtype: float16, regime: periodic, when: "axis == 0 and shape[0] > 1000", max_ratio: 400, max_error: 20}
    - {op: softmax, dtype: float16, when: "shape[axis] > 1000 and axis % len(shape) < len(shape) - 1", max_ratio: 400}
    - {op: matmul, check: [backward, double_backward], dtype: float16, when: "batch_a != batch_b and max(batch_a + batch_b) > 1000"}
    - {op: [log_softmax, logsumexp, sum], dtype: float16, when: "axis not in (None, -1) and max(np.take(shape, axis).flat) > 1000"}
    - {op: cumsum, dtype: float16, when: "shape[axis] > 1000"}
    - {op: batch_norm, dtype: float16, when: "np.prod(shape) > 1000 * shape[axis]"}
    - {op: mean, check: double_backward, dtype: float16, when: "axis is not None and max(np.take(shape, axis).flat) > 1000"}
    - {op: dense, check: backward, dtype: float16, when: bias and np.prod(leading) > 1000}
    - {op: [local_conv2d, gru, simple_rnn], check: backward, dtype: float16, when: batch > 1000}
    - {op: layer_norm, check: backward, dtype: float16, when: "np.prod(shape[:axis]) > 1000"}
    - {op: group_norm, check: backward, dtype: float16, when: "shape[0] > 1000"}
  symptom: {max_ratio: 170, max_error: 0.97}
  example: softmax/axis=0,shape=[4096,2],x=0/float16
  finding: {input: "softmax over axis 0 of zeros (4096, 2), float16", actual: columns sum to 2, right: columns sum to 1}

trigamma-steps-up-by-ones:
  kind: convention
  cause: >-
    The second derivative of lgamma is the Hurwitz zeta of SciPy, whose series has no reflection and takes one step for
    each unit below zero. That is slow, not wrong: around -10⁹ an element takes many seconds.
  versions: "==7.8.*"
  match: {op: lgamma, check: double_backward, dtype: float64, regime: negative1e9}
  symptom: {hang: 3}
  example: lgamma/shape=[8],x=-3000000000.5/float64
  finding: {input: "second derivative at x = -3,000,000,000.5, float64", actual: no answer in 3 s, right: "9.8696"}

lgamma-of-minus-infinity-is-negative:
  kind: convention
  cause: lgamma is SciPy's gammaln, which returns an infinite argument as it is. C and the other frameworks give inf.
  versions: "==7.8.*"
  match: {op: lgamma, check: forward, regime: inf}
  symptom: {non_finite: true, where: x == -np.inf}
  example: lgamma/shape=[1],x=-Infinity/float32/inf
  finding: {input: "lgamma(-inf)", actual: "-inf", right: inf}

python-scalar-takes-the-tensor-dtype:
  kind: convention
  cause: >-
    A Python number is rounded to the tensor's dtype before the op, so one past float16's range becomes inf.
  versions: "==7.8.*"
  match: {op: mul, dtype: float16, regime: promoted_far, when: scalar_a or scalar_b, where: np.isinf(actual)}
  symptom: {non_finite: true}
  example: mul/scalar_a=98304.0/float16/promoted_far
  finding: {input: "forward on the case below, at y[0, 0]", actual: "-inf", right: "-2260.5"}

pow-slope-overflows-near-zero:
  kind: accuracy
  cause: >-
    In the slope p x^(p - 1), the power is formed in float16. It overflows for x below about 1.5e-5, although a small p
    brings the slope back in range.
  versions: "==7.8.*"
  match: {op: pow, check: backward, dtype: float16, regime: subnormal}
  symptom: {non_finite: true, tensor: x, where: abs(x) < 1e-4}
  example: pow/float16/subnormal
  finding: {input: "backward on the case below, at x[0, 10]", actual: "-inf", right: "-762.096"}

mean-of-nothing-is-not-nan:
  kind: convention
  cause: >-
    The sum is divided by the larger of the count and 1, so the mean of no terms is 0.
  versions: "==7.8.*"
  match: {op: cross_entropy, check: forward, regime: empty}
  symptom: {non_finite: true, where: actual == 0}
  example: cross_entropy/batch=0/float32/empty
  finding: {input: "forward on the case below, at y[]", actual: "-0", right: "NaN"}

logsumexp-subtracts-infinite-maximum:
  kind: convention
  cause: >-
    The maximum is subtracted even if it is infinite, which gives inf - inf.
  versions: "==7.8.*"
  match: {op: logsumexp, check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(expected) & np.isnan(actual)}
  example: logsumexp/shape=[2],x=-Infinity/float32/masked
  finding: {input: "logsumexp of [-inf, -inf]", actual: "NaN", right: "-inf"}

logsumexp-gradient-subtracts-rounded-result:
  kind: accuracy
  cause: >-
    The gradient is exp(x - y). At large x the logarithm of the sum is rounded out of y, so the weights of equal values no
    longer add up to 1.
  versions: "==7.8.*"
  match: {op: [logsumexp, log_softmax, cross_entropy], check: [backward, double_backward], regime: [pm1e3, pm1e9, negative1e9, spread, offset1e3, offset1e4]}
  symptom: {max_error: 250, where: np.max(abs(x)) > 250}
  example: logsumexp/shape=[2],x=1e8/float32
  finding: {input: "gradient at [1e8, 1e8], float32", actual: "[1, 1]", right: "[0.5, 0.5]"}

swish-second-derivative-needs-beta:
  kind: bug
  cause: >-
    SwishGrad.backward reshapes the incoming gradient for beta, which is None unless beta is differentiated too.
  versions: "==7.8.*"
  match: {op: [silu, swish], check: double_backward}
  symptom: {exception: "'NoneType' object has no attribute 'reshape'"}
  example: silu/shape=[1],x=1/float32
  finding: {input: "second derivative at x = 1, with a constant beta", actual: "AttributeError", right: "0.3024"}

det-gradient-inverts-the-matrix:
  kind: bug
  cause: >-
    The gradient of det is det(A) A⁻ᵀ. For a singular matrix it raises, or divides one rounding error by another.
  versions: "==7.8.*"
  match: {op: det, check: [backward, double_backward], regime: [zeros, ties, pm30, integers, rank_deficient]}
  symptom: {exception: Input has singular matrices, max_error: 1, where: "np.any(np.linalg.cond(a) > 1e6)"}
  example: det/float64/zeros
  finding: {input: "backward on the case below", actual: "ValueError", right: "a result"}

roi-align-enlarges-small-boxes:
  kind: convention
  cause: >-
    A box that is less than a pixel high or wide is taken to be one pixel so.
  versions: "==7.8.*"
  match:
    - {op: roi_align, check: forward, where: "((boxes[:, 2:] - boxes[:, :2]).min(1) < 1)[:, None, None, None]"}
    - {op: roi_align, check: backward, where: "(boxes[:, 2:] - boxes[:, :2]).min() < 1"}
  symptom: {max_error: 1.5, non_finite: true}
  example: roi_align/float32
  finding: {input: "forward on the case below, for a box of less than a pixel", actual: "the means over a whole pixel", right: "the means over the box"}
