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
    - {op: [fft, ifft, rfft, irfft], check: forward}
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
