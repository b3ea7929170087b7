conv-accepts-dilation-zero:
  kind: convention
  cause: The exporter lets a dilation of 0 through, and the WebGL Conv of onnxruntime-web 1.31 checks only how many dilations there are.
  versions: "==2.13.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "dilation [0, 0]", actual: "a result of shape [2, 4, 8, 8]", right: an error}

gather-does-not-check-indices:
  kind: convention
  cause: The WebGL Gather of onnxruntime-web 1.31 does not check its indices, where the CPU and WebAssembly ones refuse the call.
  versions: "==2.13.*"
  match: {op: [embedding, gather], check: invalid, variant: index_too_large}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: an index one past the last row, actual: a result, right: an error}

max-pool-starts-from-minus-1e5:
  kind: bug
  cause: The WebGL MaxPool of onnxruntime-web 1.31 starts from -100,000, and returns that for a window of lower values.
  versions: "==2.13.*"
  match: {op: [max_pool1d, max_pool2d, max_pool3d], check: forward, regime: [pm1e9, negative1e9, inf]}
  symptom: {max_error: 1, non_finite: true, where: actual == -1e5}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=-1000000/float32
  finding: {input: "a window of -1,000,000", actual: "-100,000", right: "-1,000,000"}

infinite-padding-does-not-compile:
  kind: bug
  cause: The WebGL Pad of onnxruntime-web 1.31 prints its constant into the shader, where -Infinity is no number.
  versions: "==2.13.*"
  match: {op: max_pool2d, when: pad == "same" or rounding == "cover_all"}
  symptom: {exception: "'Infinity' : undeclared identifier"}
  example: max_pool2d/batch=1,channels=1,pad=same,size=[1,1],x=1/float32
  finding: {input: padding with -inf, actual: the shader does not compile, right: a result}

gemm-without-bias-fails:
  kind: bug
  cause: >-
    The WebGL Gemm of onnxruntime-web 1.31 always sets the uniform beta. Without a bias the shader does not use it, so the
    compiler drops it.
  versions: "==2.13.*"
  match: {op: dense, when: not bias and len(leading) == 1}
  symptom: {exception: Uniform beta not found}
  example: dense/bias=false,features=1,leading=[1],units=1,w=1,x=1/float32
  finding: {input: "F.linear of a matrix, without a bias", actual: an error, right: a result}

squeeze-needs-its-axes:
  kind: bug
  cause: The WebGL Squeeze of onnxruntime-web 1.31 demands the input `axes`, which ONNX makes optional.
  versions: "==2.13.*"
  match:
    - {op: squeeze, when: axis is None}
    - {op: binary_cross_entropy_with_logits, when: reduction == "mean"}
  symptom: {exception: Squeeze requires 2 inputs}
  example: squeeze/axis=null,shape=[1,2],x=1/float32
  finding: {input: "squeeze of shape (1, 2), with no axis", actual: an error, right: "shape (2,)"}

shaders-lose-nan:
  kind: convention
  cause: >-
    GLSL leaves NaN undefined, and the shaders of onnxruntime-web 1.31 do not test for it. On SwiftShader these ops give a
    number or inf.
  versions: "==2.13.*"
  match:
    op: [clip, clipped_relu, elu, exp, expm1, local_response_norm, logaddexp, relu, sigmoid, softmax, tanh]
    check: forward
    regime: nan
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: sigmoid/shape=[1],x=NaN/float32/nan
  finding: {input: "sigmoid(NaN)", actual: "0", right: NaN}

tanh-cancels-near-zero:
  kind: accuracy
  cause: The WebGL tanh of onnxruntime-web 1.31 is (exp(2x) - 1) / (exp(2x) + 1), which loses digits for small x.
  versions: "==2.13.*"
  match: {op: tanh, regime: small}
  symptom: {max_ratio: 1e3}
  example: tanh/shape=[1],x=[0.0001]/float32
  finding: {input: "tanh(0.0001)", actual: "0.000100007", right: "0.000100000"}

log-has-no-special-values:
  kind: convention
  cause: >-
    GLSL leaves log undefined outside the positive numbers, and the shader of onnxruntime-web 1.31 does not test for that.
    On SwiftShader log(0) is -88.03, where an exported formula has underflowed too, and inf, NaN and negative values give a number.
  versions: "==2.13.*"
  match:
    - {op: [log, log1p, log_sigmoid], check: forward, regime: [inf, nan, outside], where: ~np.isfinite(expected)}
    - {op: [log_sigmoid, logaddexp], check: forward, regime: &underflows [huge, pm100, pm1e3, pm1e9, negative1e9, spread], non_finite: false}
    - op: binary_cross_entropy_with_logits
      check: forward
      regime: *underflows
      non_finite: false
      where: "x < -87 if expected.ndim else (x < -87).any()"
  symptom: {non_finite: true, max_error: 1.1, where: abs(actual + 88.03) < 0.01}
  example: log/float32/outside
  finding: {input: "log(0)", actual: "-88.03", right: "-inf"}

pow-drops-the-sign-of-its-base:
  kind: bug
  cause: >-
    The WebGL Pow of onnxruntime-web 1.31 is GLSL's, which is undefined unless the base is positive. SwiftShader takes its
    absolute value. The tanh form of gelu is exported with a cube.
  versions: "==2.13.*"
  match:
    - {op: pow, check: forward, when: "exponent in (1, 3)", where: (x < 0) & (actual > 0)}
    - {op: pow, check: forward, regime: [inf, nan, outside], non_finite: true, where: ~(x > 0) | np.isinf(x) | ~np.isfinite(p)}
    - {op: gelu, check: forward, when: approximate}
  symptom: {max_error: 2.1, where: x < 0}
  example: pow/exponent=3.0,shape=[1],x=-2/float32
  finding: {input: "(-2)³", actual: "8", right: "-8"}

clip-needs-both-bounds:
  kind: bug
  cause: The WebGL Clip of onnxruntime-web 1.31 reads its bounds only if it has both, and clips nothing if it has just the lower.
  versions: "==2.13.*"
  match: {op: clip, check: forward, when: high is None}
  symptom: {max_error: 2, where: actual == x}
  example: clip/high=null,low=0.0,shape=[2],x=[-1,1]/float32
  finding: {input: "clamp(-1, min=0)", actual: "-1", right: "0"}

trigonometry-is-coarse:
  kind: accuracy
  cause: The WebGL shaders of onnxruntime-web 1.31 call GLSL's own sin, cos, tan and acos. SwiftShader's are off by up to 2e-4.
  versions: "==2.13.*"
  match: {op: [sin, cos, tan, acos], check: forward}
  symptom: {max_ratio: 300}
  example: cos/float32
  finding: {input: "cos(0.1728)", actual: "0.98492", right: "0.98511"}

resize-takes-sizes-for-scales:
  kind: bug
  cause: Where a Resize has `sizes` and leaves out `scales`, the WebGL kernel of onnxruntime-web 1.31 reads those integers as floats.
  versions: "==2.13.*"
  match: {op: [resize_bilinear, resize_nearest]}
  symptom: {exception: data type is not float}
  example: resize_bilinear/float32
  finding: {input: "F.interpolate to a given size", actual: an error, right: a result}

batch-norm-refuses-matrices:
  kind: bug
  cause: The WebGL BatchNormalization of onnxruntime-web 1.31 calls an input with two axes invalid, which ONNX allows.
  versions: "==2.13.*"
  match: {op: batch_norm, when: not training and len(shape) == 2}
  symptom: {exception: invalid input shape}
  example: batch_norm/shape=[9,19],training=false/float32
  finding: {input: "a batch of 9 vectors of 19", actual: an error, right: a result}
