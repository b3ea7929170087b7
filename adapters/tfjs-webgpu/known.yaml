# Seen on SwiftShader. Entries that name it may not hold on a hardware GPU.

adding-a-vector-to-five-axes-does-not-compile:
  kind: bug
  cause: >-
    The shader that broadcasts a vector in tf.add indexes its coordinates, which for five axes are a struct.
    It meets the bias of conv3d. Nothing is thrown, and later calls reuse the invalid pipeline.
  versions: "==4.22.*"
  match: {op: conv3d, when: bias}
  symptom: {exception: "cannot index type 'vec5'|Invalid ComputePipeline \"BinaryOpProgram\""}
  example: conv3d/float32
  finding: {input: a vector added to a tensor with five axes, actual: the shader does not compile, right: a result}

trigonometry-is-coarse:
  kind: accuracy
  cause: The shaders call WGSL's own sin, cos, tan and acos, also in the Fourier transforms. SwiftShader's are off by up to 2e-4.
  versions: "==4.22.*"
  match:
    - {op: [sin, cos, tan]}
    - {op: acos, check: forward}
    - {op: [fft, ifft, rfft, irfft], check: forward, max_ratio: 600}
  symptom: {max_ratio: 300}
  example: cos/float32
  finding: {input: "cos(0.1728)", actual: "0.98492", right: "0.98511"}

asinh-cancels-for-negative-values:
  kind: accuracy
  cause: The shader calls WGSL's own asinh, which on SwiftShader cancels for negative x as log(x + sqrt(x² + 1)) does.
  versions: "==4.22.*"
  match: {op: asinh, check: forward}
  symptom: {max_error: 10, where: x < -4}
  example: asinh/float32/spread
  finding: {input: "asinh(-10,000)", actual: "-88.03", right: "-9.9035"}

hyperbolic-functions-overflow-early:
  kind: accuracy
  cause: The shaders of sinh and cosh form exp(x) and its reciprocal before they halve, which overflows for results that still fit.
  versions: "==4.22.*"
  match: {op: [sinh, cosh]}
  symptom: {non_finite: true, where: (abs(x) > 87) & (abs(x) < 90)}
  example: cosh/shape=[1],x=89/float32
  finding: {input: "cosh(89)", actual: inf, right: "2.24e38"}

gather-does-not-check-indices:
  kind: convention
  cause: The WebGPU kernel of tf.gather does not check its indices.
  versions: "==4.22.*"
  match: {op: [embedding, gather], check: invalid, variant: [index_too_large, index_negative]}
  symptom: {accepted: true}
  example: gather/float32
  finding: {input: an index one past the end, actual: a result, right: an error}

conv-transpose-accepts-stride-zero:
  kind: convention
  cause: conv2dTranspose does not check its strides.
  versions: "==4.22.*"
  match: {op: conv_transpose2d, check: invalid, variant: stride_zero}
  symptom: {accepted: true}
  example: conv_transpose2d/float32
  finding: {input: "strides [0, 0]", actual: "a result of shape [2, 2, 3, 3]", right: an error}

complex-parts-keep-their-old-shape:
  kind: bug
  cause: >-
    Reshaping a complex tensor does not reshape its two parts, which tf.real and tf.imag return as they are.
    The Fourier transforms work on a matrix, and reshape their result.
  versions: "==4.22.*"
  match:
    - {op: [fft, ifft, rfft], when: len(shape) != 2}
    - {op: irfft, check: identity, when: len(shape) != 2}
  symptom: {shape: true, exception: "Error in gradient for op forward\\. .* does not match the shape of the input"}
  example: fft/shape=[2,3,7]/float32
  finding: {input: "tf.real of the fft of shape [2, 3, 7]", actual: "shape [6, 7]", right: "shape [2, 3, 7]"}

lrn-gradient-loops-over-all-channels:
  kind: convention
  cause: For each element, the shader of the gradient of localResponseNormalization has two nested loops over all channels.
  versions: "==4.22.*"
  match: {op: local_response_norm, check: [backward, double_backward], when: "shape[1] > 1000"}
  symptom: {hang: 2}
  example: local_response_norm/shape=[1,4099,1,2]/float32/positive
  finding: {input: "gradient over 4,099 channels", actual: no answer in 15 minutes on SwiftShader, right: a gradient}

padding-five-axes-does-not-compile:
  kind: bug
  cause: >-
    The shader of tf.pad indexes its shapes, which for five axes are a struct. Nothing is thrown, and later calls reuse the
    invalid pipeline.
  versions: "==4.22.*"
  match: {op: [conv3d, avg_pool3d, max_pool3d], when: any(pad)}
  symptom: {exception: "cannot index type 'vec5'|Invalid ComputePipeline \"PadProgram\""}
  example: avg_pool3d/pad=[1,1,0]/float32
  finding: {input: tf.pad of a tensor with five axes, actual: the shader does not compile, right: a result}

reverse-scan-keeps-the-first-length:
  kind: bug
  cause: >-
    The shader of a reverse cumsum or cumprod has the axis's length printed into it, but is cached without that. Every later
    call of the same rank uses the first call's length, so a call is right when it runs alone. The gradients of cumsum and
    prod are such scans.
  versions: "==4.22.*"
  match:
    - {op: [cumsum, cumprod], check: forward, when: reverse}
    - {op: cumsum, check: backward, when: not reverse, max_error: 2}
    - {op: prod, check: backward}
  symptom: {max_ratio: 1e38}
  example: cumsum/reverse=true/float32
  finding: {input: "a reverse cumsum of five ones, after one of two", actual: "[2, 1, 1, 1, 1]", right: "[5, 4, 3, 2, 1]"}

max-pool3d-gradient-needs-a-square-window:
  kind: bug
  cause: The shader that finds the maxima for MaxPool3DGrad numbers a window's elements with its height where its width belongs.
  versions: "==4.22.*"
  match: {op: max_pool3d, check: backward, when: "kernel[1] != kernel[2]"}
  symptom: {max_error: 2, max_share: 30%}
  example: max_pool3d/kernel=[2,3,2]/float32
  finding: {input: "gradient under a window of [2, 3, 2]", actual: at other elements, right: at the maxima}

channels-first-convolution-chooses-tiles-that-do-not-fit:
  kind: bug
  cause: >-
    For four filters or fewer in NCHW, conv2d chooses a workgroup of 16×4, which its own tiled product then refuses. Small
    images take another route.
  versions: "==4.22.*"
  match: {op: [conv2d, depthwise_conv2d], when: 'data_format == "NCHW" and np.prod(size) > 200'}
  symptom: {exception: "tileAWidth 4 must be divisible by workgroupSize"}
  example: conv2d/size=[8,33]/float32
  finding: {input: "two images of 8×33, four 3×3 filters, NCHW", actual: an error, right: a result}

matmul-reads-past-its-second-operand:
  kind: convention
  cause: >-
    The tiled product checks bounds in its first operand only, and multiplies what lies past the second by zero. An inf
    there gives NaN. Small convolutions are such products.
  versions: "==4.22.*"
  match: {op: conv2d, check: forward, regime: inf}
  symptom: {non_finite: true, max_share: 10%, where: np.isnan(actual)}
  example: conv2d/float32/inf
  finding: {input: "a window that holds one inf", actual: NaN, right: inf}

exp-and-log-have-no-special-values:
  kind: convention
  cause: >-
    WGSL leaves NaN, inf, and log and pow outside their domains, undefined, and these shaders do not test for them.
    SwiftShader's exp gives inf for NaN, and its log a finite number for 0, inf and negative values.
  versions: "==4.22.*"
  match:
    - {op: [elu, selu, sigmoid, softplus, log_sigmoid, exp, expm1, cosh, sinh], check: forward, regime: nan, where: np.isnan(x)}
    - {op: [softmax, acosh, asinh, atanh, log, log1p, local_response_norm], check: forward, regime: [inf, nan, outside]}
    - {op: pow, check: forward, regime: [inf, nan, outside], max_error: 2%, where: ~np.isfinite(expected) | ~np.isfinite(x) | (x == 0) | ~np.isfinite(actual)}
    - {op: pow, check: backward, regime: [zeros, one_zero, integers, spread], non_finite: false, max_error: 0.1%, tensor: x, where: x == 0}
  symptom: {non_finite: true, where: ~np.isfinite(expected)}
  example: log/float32/outside
  finding: {input: "log(0)", actual: "-88.03", right: "-inf"}

formulas-cancel-near-zero:
  kind: accuracy
  cause: >-
    The shaders build tanh, sinh and expm1 from exp, and asinh, atanh and log1p from the log of a number near 1.
    A small result keeps only the precision of 1.
  versions: "==4.22.*"
  match:
    - {op: [tanh, sinh, expm1, asinh, atanh, log1p], check: forward, regime: small}
    - {op: [lstm, simple_rnn], check: forward, regime: small, when: activation == "tanh"}
    - {op: cosh, check: [backward, double_backward], regime: small}
    - {op: sinh, check: double_backward, regime: small}
  symptom: {max_ratio: 30}
  example: tanh/shape=[2,3,4,5]/float32/in:channels_last/gy:broadcast/small
  finding: {input: "tanh(0.000457575)", actual: "0.000457615", right: "0.000457575"}
