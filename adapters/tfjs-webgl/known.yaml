# Seen on SwiftShader. Entries that name it may not hold on a hardware GPU.

pad-of-five-axes-does-not-compile:
  kind: bug
  cause: The packed shader of tf.pad compares coordinates with lessThan, which GLSL has for four axes at most.
  versions: "==4.22.*"
  match: {op: [conv3d, avg_pool3d, max_pool3d], when: any(pad)}
  symptom: {exception: Failed to compile fragment shader}
  example: conv3d/pad=[1,0,2]/float32
  finding: {input: tf.pad of a tensor with five axes, actual: the shader does not compile, right: a result}

clip-skips-the-neighbours-of-nan:
  kind: convention
  cause: The packed shader of clipByValue works on four elements at once, and clips none of them if one is NaN.
  versions: "==4.22.*"
  match: {op: [clip, clipped_relu], check: forward, regime: nan}
  symptom: {max_error: 2, max_share: 10%, where: actual == x}
  example: clip/float32/nan
  finding: {input: "-1.09 beside a NaN, clipped to [-0.7, 1.3]", actual: "-1.09", right: "-0.7"}

activations-multiply-by-a-mask:
  kind: convention
  cause: The packed shaders of relu, leakyRelu and prelu multiply by a mask in place of selecting, so an infinity meets a zero.
  versions: "==4.22.*"
  match: {op: [relu, clipped_relu, leaky_relu, prelu], check: forward, regime: inf}
  symptom: {non_finite: true, where: np.isinf(x)}
  example: relu/float32/inf
  finding: {input: "relu(-inf)", actual: NaN, right: "0"}

exp-and-log-have-no-special-values:
  kind: convention
  cause: >-
    GLSL leaves NaN, and log and pow outside their domains, undefined, and these shaders do not test for them. SwiftShader's
    exp gives inf for NaN, and its log a finite number for 0, inf and negative values.
  versions: "==4.22.*"
  match:
    - {op: [elu, selu, softplus, log_sigmoid, expm1, cosh, sinh], check: forward, regime: nan, where: np.isnan(x)}
    - {op: [asinh, atanh, log, log1p, local_response_norm, norm], check: forward, regime: [inf, nan, outside]}
    - {op: pow, check: forward, regime: [inf, nan, outside], max_error: 2%, where: ~np.isfinite(expected) | ~np.isfinite(x) | (x == 0) | ~np.isfinite(actual)}
    - {op: pow, check: backward, regime: [zeros, one_zero, integers, spread], non_finite: false, max_error: 0.1%, tensor: x, where: x == 0}
  symptom: {non_finite: true, where: ~np.isfinite(expected)}
  example: log/float32/outside
  finding: {input: "log(0)", actual: "-88.03", right: "-inf"}

trigonometry-is-coarse:
  kind: accuracy
  cause: >-
    The shaders call GLSL's own sin, cos, tan and acos, whose accuracy is left to the driver.
    SwiftShader's are off by up to 2e-4. The Fourier transforms call them too.
  versions: "==4.22.*"
  match:
    - {op: [sin, cos, tan]}
    - {op: acos, check: forward}
    - {op: [fft, ifft, rfft, irfft], check: [forward, identity], max_ratio: 600}
  symptom: {max_ratio: 300}
  example: cos/float32
  finding: {input: "cos(0.1728)", actual: "0.98492", right: "0.98511"}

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

asinh-cancels-for-negative-values:
  kind: accuracy
  cause: The shader of asinh is log(x + sqrt(x² + 1)), in which the sum cancels for negative x.
  versions: "==4.22.*"
  match: {op: asinh, check: forward}
  symptom: {max_error: 10, where: x < -4}
  example: asinh/float32/huge
  finding: {input: "asinh(-183.6)", actual: "-5.9086", right: "-5.9057"}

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
  cause: The shader of tf.gather gives 0 for an index that is out of range. Only the flag DEBUG has it checked.
  versions: "==4.22.*"
  match: {op: [embedding, gather], check: invalid, variant: [index_too_large, index_negative]}
  symptom: {accepted: true}
  example: gather/float32
  finding: {input: an index one past the end, actual: a result, right: an error}

lrn-gradient-needs-a-fractional-beta:
  kind: bug
  cause: The shader of the gradient of localResponseNormalization has beta printed into it. A whole one is an int, which GLSL does not multiply by a float.
  versions: "==4.22.*"
  match: {op: local_response_norm, check: [backward, double_backward], when: beta % 1 == 0}
  symptom: {exception: Failed to compile fragment shader}
  example: local_response_norm/beta=1.0/float32
  finding: {input: gradient at beta 1, actual: the shader does not compile, right: a gradient}

lrn-gradient-loops-over-all-channels:
  kind: convention
  cause: For each element, the shader of the gradient of localResponseNormalization has two nested loops over all channels.
  versions: "==4.22.*"
  match: {op: local_response_norm, check: [backward, double_backward], when: "shape[1] > 1000"}
  symptom: {hang: 2}
  example: local_response_norm/shape=[1,4099,1,2]/float32/positive
  finding: {input: "gradient over 4,099 channels", actual: no answer in 90 s on SwiftShader, right: a gradient}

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
