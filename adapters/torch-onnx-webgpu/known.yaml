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
  match: {op: [clipped_relu, cosh, elu, hard_sigmoid, local_response_norm, lstm, sigmoid, softmax], check: forward, regime: nan}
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
  match: {op: [tanh, lstm], regime: small}
  symptom: {max_ratio: 1e3}
  example: tanh/shape=[1],x=[0.0001]/float32
  finding: {input: "tanh(0.0001)", actual: "0.00010003", right: "0.00010000"}

dft-takes-coarse-cosines:
  kind: accuracy
  cause: >-
    The WebGPU DFT of onnxruntime-web 1.31 takes its factors from the shader's cos and sin, which WGSL only requires to be
    within 2⁻¹¹. SwiftShader's have four digits.
  versions: "==2.13.*"
  match: {op: istft, check: forward, when: hop >= fft_size}
  symptom: {max_ratio: 100}
  example: istft/batch=1,center=false,fft_size=8,frames=1,imag=0,real=[0,4,0,0,0],window=rectangular,window_size=8/float32
  finding: {input: "one cosine of period 8, at sample 1", actual: "0.70715", right: "0.70711"}
