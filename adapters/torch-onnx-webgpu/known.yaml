gather-does-not-check-indices:
  kind: convention
  cause: >-
    The WebGPU Gather and GatherND of onnxruntime-web 1.31 do not check their indices, where the CPU and WebAssembly ones
    refuse the call.
  versions: "==2.13.*"
  match:
    - {op: embedding, check: invalid, variant: index_too_large}
    - {op: get_item, check: invalid, variant: list_out_of_range}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: an index one past the last row, actual: a result, right: an error}

ceil-mode-shape-is-inferred-too-large:
  kind: bug
  cause: >-
    The shape inference in onnxruntime-web 1.31 counts a pooling window that starts in the padding at the end, which
    ceil_mode leaves out, and so refuses the right shape that the graph declares.
  versions: "==2.13.*"
  match:
    op: [max_pool2d, avg_pool2d]
    when: >-
      rounding == "ceil" and
      ref.padding(size, kernel, stride, pad, 1, "ceil") != ref.padding(size, kernel, stride, pad, 1, "cover_all")
  symptom: {exception: Both inferred and declared dimension have values but they differ}
  example: max_pool2d/batch=1,channels=1,pad=[1,1],rounding=ceil,size=[1,1],x=1/float32
  finding: {input: "one element, a 2×2 window, stride 2, padding 1, ceil_mode", actual: the graph does not load, right: "[[1]]"}

shaders-lose-nan:
  kind: convention
  cause: >-
    WGSL leaves NaN undefined, and the shaders of onnxruntime-web 1.31 do not test for it. On SwiftShader exp(NaN) is inf and
    a clamped NaN is a bound, so these ops give a number or inf.
  versions: "==2.13.*"
  match:
    - op: [clip, clipped_relu, cosh, elu, exp, expm1, glu, hard_sigmoid, local_response_norm, logaddexp, logsumexp, lstm,
           relu, sigmoid, softmax, softplus]
      check: forward
      regime: nan
    - {op: scaled_dot_product_attention, check: forward, regime: nan, max_error: 1, where: actual == 0}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: sigmoid/shape=[1],x=NaN/float32/nan
  finding: {input: "sigmoid(NaN)", actual: "0", right: NaN}

max-pool-starts-from-lowest-float:
  kind: convention
  cause: The WebGPU MaxPool of onnxruntime-web 1.31 starts from the lowest finite float, which a window of -inf then returns.
  versions: "==2.13.*"
  match: {op: max_pool2d, check: forward, regime: inf}
  symptom: {non_finite: true, where: expected == -np.inf}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=-Infinity/float32/inf
  finding: {input: a window of -inf, actual: "-3.4e38", right: "-inf"}

tanh-cancels-near-zero:
  kind: accuracy
  cause: The WebGPU tanh of onnxruntime-web 1.31 is (1 - exp(-2|x|)) / (1 + exp(-2|x|)), which loses digits for small x.
  versions: "==2.13.*"
  match: {op: [tanh, lstm, gru, simple_rnn], regime: small}
  symptom: {max_ratio: 100}
  example: tanh/shape=[1],x=[0.0001]/float32
  finding: {input: "tanh(0.0001)", actual: "0.00010003", right: "0.00010000"}

dft-takes-coarse-cosines:
  kind: accuracy
  cause: >-
    The WebGPU DFT of onnxruntime-web 1.31 takes its factors from the shader's cos and sin, which WGSL only requires to be
    within 2⁻¹¹. SwiftShader's have four digits.
  versions: "==2.13.*"
  match:
    - {op: istft, check: forward, when: hop >= fft_size}
    - {op: [fft, ifft, rfft, irfft], check: [forward, identity], max_ratio: 160}
  symptom: {max_ratio: 100}
  example: istft/batch=1,center=false,fft_size=8,frames=1,imag=0,real=[0,4,0,0,0],window=rectangular,window_size=8/float32
  finding: {input: "one cosine of period 8, at sample 1", actual: "0.70715", right: "0.70711"}

trigonometry-is-coarse:
  kind: accuracy
  cause: The WebGPU shaders of onnxruntime-web 1.31 call WGSL's own sin, cos, tan and acos. SwiftShader's are off by up to 2e-4.
  versions: "==2.13.*"
  match: {op: [sin, cos, tan, acos], check: forward}
  symptom: {max_ratio: 300}
  example: cos/float32
  finding: {input: "cos(0.1728)", actual: "0.98492", right: "0.98511"}

log-has-no-special-values:
  kind: convention
  cause: >-
    WGSL leaves log and pow undefined outside the positive numbers, and the shaders of onnxruntime-web 1.31 do not test for that.
    On SwiftShader log(0) is -88.03, where an exported formula has underflowed too, and inf, NaN and negative values give a number.
  versions: "==2.13.*"
  match:
    - {op: [log, log1p, log_sigmoid, acosh, asinh, atanh], check: forward, regime: [inf, nan, outside], where: ~np.isfinite(expected)}
    - {op: pow, check: forward, regime: [inf, nan, outside], max_error: 2%, where: ~np.isfinite(expected) | ~np.isfinite(x) | (x == 0) | ~np.isfinite(actual)}
    - op: [log_sigmoid, logaddexp, logsumexp]
      check: forward
      regime: &underflows [huge, pm100, pm1e3, pm1e9, negative1e9, spread]
      non_finite: false
    - op: binary_cross_entropy_with_logits
      check: forward
      regime: *underflows
      non_finite: false
      max_error: 1.6
      where: "x < -87 if expected.ndim else (x < -87).any()"
  symptom: {non_finite: true, max_error: 1.1, where: abs(actual + 88.03) < 0.01}
  example: log/float32/outside
  finding: {input: "log(0)", actual: "-88.03", right: "-inf"}

hyperbolic-functions-cancel:
  kind: accuracy
  cause: >-
    The WebGPU shaders of onnxruntime-web 1.31 call WGSL's own asinh, atanh and sinh. SwiftShader's keep only the precision of 1
    for a small x, and its asinh cancels for negative x as log(x + sqrt(x² + 1)) does.
  versions: "==2.13.*"
  match:
    - {op: [asinh, atanh, sinh], check: forward, regime: small, max_ratio: 40}
    - {op: asinh, check: forward, regime: [large, huge, pm30, pm100, pm1e3, pm1e9, negative1e9, spread], where: x < -4}
  symptom: {max_error: 10}
  example: asinh/float32/spread
  finding: {input: "asinh(-10,000)", actual: "-88.03", right: "-9.9035"}

erf-is-coarse-near-zero:
  kind: accuracy
  cause: The WebGPU Erf of onnxruntime-web 1.31 is an approximation with an absolute error of 4e-7, which is large beside a small result.
  versions: "==2.13.*"
  match: {op: erf, check: forward}
  symptom: {max_error: 0.005%, where: abs(x) < 0.2}
  example: erf/float32/small
  finding: {input: "erf(-0.0216)", actual: "-0.0243729", right: "-0.0243725"}

logsumexp-takes-exponentials-first:
  kind: accuracy
  cause: The WebGPU ReduceLogSumExp of onnxruntime-web 1.31 does not take out the maximum, so it overflows above 88.
  versions: "==2.13.*"
  match: {op: logsumexp, check: forward, regime: [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread]}
  symptom: {non_finite: true, where: (expected > 88) & (actual == np.inf)}
  example: logsumexp/float32/offset1e3
  finding: {input: "67 values near 1,000", actual: inf, right: "1,004.7"}

variance-is-taken-in-one-pass:
  kind: accuracy
  cause: >-
    The WebGPU LayerNormalization and InstanceNormalization of onnxruntime-web 1.31 subtract the squared mean from the mean
    square, which cancels for values far from 0.
  versions: "==2.13.*"
  match: {op: [layer_norm, group_norm], check: forward, regime: [offset64, offset1e3, offset1e4]}
  symptom: {max_error: 500, non_finite: true}
  example: layer_norm/float32/offset1e4
  finding: {input: "normal values plus 10,000", actual: "869.6", right: "3.375"}

instance-norm-keeps-the-first-epsilon:
  kind: bug
  cause: >-
    The WebGPU InstanceNormalization of onnxruntime-web 1.31 has epsilon printed into its shader, which is cached without
    that. A later graph uses the first one's epsilon, so a call is right when it runs alone.
  versions: "==2.13.*"
  match: {op: group_norm, check: forward, when: eps > 0.01}
  symptom: {max_error: 10%}
  example: group_norm/eps=0.1/float32
  finding: {input: "group_norm with eps 0.1, after one with 1e-5", actual: "-1.623", right: "-1.501"}

top-k-pads-with-the-largest-float:
  kind: convention
  cause: >-
    The WebGPU TopK of onnxruntime-web 1.31 does not order NaN, and pads a row with the largest finite float, which an
    ascending sort then puts before inf.
  versions: "==2.13.*"
  match:
    - {op: [sort, top_k], check: forward, regime: nan}
    - {op: sort, check: forward, regime: inf, max_error: 1, max_share: 5%, where: "np.sort(x, axis) == np.inf"}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: sort/shape=[2,3,4,5]/float32/inf
  finding: {input: "five values with one inf, sorted", actual: "3.4e38 last", right: inf last}
