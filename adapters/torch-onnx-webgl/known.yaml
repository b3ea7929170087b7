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
  match: {op: embedding, check: invalid, variant: index_too_large}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: an index one past the last row, actual: a result, right: an error}

max-pool-starts-from-minus-1e5:
  kind: bug
  cause: The WebGL MaxPool of onnxruntime-web 1.31 starts from -100,000, and returns that for a window of lower values.
  versions: "==2.13.*"
  match: {op: max_pool2d, check: forward, regime: [pm1e9, negative1e9, inf]}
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
  match: {op: squeeze, when: axis is None}
  symptom: {exception: Squeeze requires 2 inputs}
  example: squeeze/axis=null,shape=[1,2],x=1/float32
  finding: {input: "squeeze of shape (1, 2), with no axis", actual: an error, right: "shape (2,)"}

shaders-lose-nan:
  kind: convention
  cause: >-
    GLSL leaves NaN undefined, and the shaders of onnxruntime-web 1.31 do not test for it. On SwiftShader these ops give a
    number or inf.
  versions: "==2.13.*"
  match: {op: [clipped_relu, elu, local_response_norm, sigmoid, softmax, tanh], check: forward, regime: nan}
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
