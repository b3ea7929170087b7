deconvolution-ignores-channel-mismatch:
  kind: bug
  cause: >-
    deconvolution takes the number of input channels from the weights and does not compare it with x, so it also
    reads later samples of the batch from the wrong place.
  versions: "==1.39.*"
  match: {op: [conv_transpose1d, conv_transpose2d], check: invalid, variant: channels_differ}
  symptom: {accepted: true}
  example: conv_transpose1d/float32
  finding: {input: "two samples of channels [1, 2, 4] and [8, 16, 32]; weights [1, 1] for two channels", actual: "[3, 12]", right: an error}

dilation-zero-accepted:
  kind: convention
  cause: Convolution does not check the dilation. At 0 every tap of the filter reads the same element.
  versions: "==1.39.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "x = [1, 2, 3], w = [1, 1], dilation 0", actual: "[2, 4, 6]", right: an error}

elu-gradient-overflows:
  kind: bug
  cause: >-
    nn.grad multiplies exp(x) by a mask in place of selecting, so for x above 88.7 it computes inf * 0.
    backward() is right.
  versions: "==1.39.*"
  match:
    - {op: elu, check: backward, variant: nn.grad, regime: &above_88 [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, spread]}
    - {op: elu, check: double_backward, regime: *above_88}
  symptom: {non_finite: true}
  example: elu/shape=[1],x=100/float32
  finding: {input: "nn.grad at x = 100", actual: NaN, right: "1"}

embed-reads-out-of-bounds:
  kind: bug
  cause: embed does not check its indices, and returns whatever lies in memory beside the table.
  versions: "==1.39.*"
  match: {op: embedding, check: invalid, variant: [index_negative, index_too_large]}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "indices [-1, 2] into [[1, 2], [3, 4]]", actual: "[[0, 0], [1e-45, 0]]", right: an error}

istft-halves-last-bin-of-odd-fft:
  kind: bug
  cause: >-
    istft weights the last bin as if it were Nyquist's, which has no mirror image. With an odd FFT size it has one,
    and so counts half as much as it should. as_istft_backward does the same.
  versions: "==1.39.*"
  match:
    - {op: [istft, istft_adjoint], check: [forward, backward, double_backward], when: fft_size % 2}
    - {op: stft, check: identity, when: fft_size % 2}
  symptom: {max_ratio: 2e6}
  example: istft/batch=1,center=false,fft_size=3,frames=1,hop=1,imag=0,real=[0,1],window=rectangular,window_size=3/float32
  finding: {input: "one frame with bins [0, 1], and an FFT size of 3", actual: "[0.333, -0.167, -0.167]", right: "[0.667, -0.333, -0.333]"}

max-pooling-drops-nan:
  kind: convention
  cause: Max pooling keeps a NaN only if it is the first element of its window.
  versions: "==1.39.*"
  match: {op: [max_pool2d, max_pool3d], check: forward, regime: nan}
  symptom: {non_finite: true}
  example: max_pool2d/float32/nan
  finding: {input: "the window [1, NaN]", actual: "1", right: NaN}

maximum-scalar-drops-nan:
  kind: convention
  cause: maximum_scalar, on which clip_by_value is built, returns the scalar where x is NaN.
  versions: "==1.39.*"
  match: {op: clipped_relu, check: forward, regime: nan}
  symptom: {non_finite: true}
  example: clipped_relu/float32/nan
  finding: {input: "clip_by_value(NaN, 0, 1.5)", actual: "0", right: NaN}

oversized-kernel-accepted:
  kind: bug
  cause: >-
    The output size is (length - kernel) / stride + 1 with a division that truncates toward zero, so a kernel that
    overshoots the input by less than the stride gives one output.
  versions: "==1.39.*"
  match:
    - {op: [conv2d, depthwise_conv2d, max_pool2d, avg_pool2d], check: invalid, variant: kernel_too_large_strided}
    - {op: stft, check: invalid, variant: signal_shorter_than_frame}
  symptom: {accepted: true}
  example: conv2d/kernel=[4,4],stride=[2,2]/float32
  finding: {input: "x of 3×3, kernel 4×4, stride 2", actual: a 1×1 result, right: an error}

oversized-window-gives-empty-output:
  kind: convention
  cause: Pooling does not check that the output size is positive.
  versions: "==1.39.*"
  match: {op: [max_pool2d, max_pool3d, avg_pool2d, avg_pool3d], check: invalid, variant: kernel_too_large}
  symptom: {accepted: true}
  example: max_pool2d/stride=[1,1]/float32
  finding: {input: "x of 3×3, window 4×2, stride 1", actual: a 0×2 result, right: an error}

stft-gradient-loses-samples-off-the-hop-grid:
  kind: bug
  cause: >-
    nn.grad takes the gradient of stft as an istft, which is not told the signal's length and stops at the last whole
    hop. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: [stft, istft_adjoint], check: backward, variant: nn.grad, when: &off_grid (samples + 2 * margin - fft_size) % hop}
    - {op: [stft, istft_adjoint], check: double_backward, when: *off_grid}
  symptom: {shape: true, exception: a result has shape}
  example: stft/batch=1,center=false,fft_size=4,hop=2,samples=5,window=rectangular,window_size=4/float32
  finding: {input: "nn.grad of the stft of 5 samples, with uncentred frames of 4 and hop 2", actual: 4 values, right: 5 values}

stft-hop-zero-kills-the-process:
  kind: bug
  cause: stft and istft divide by the hop in C++ without checking it.
  versions: "==1.39.*"
  match: {op: [stft, istft, stft_adjoint, istft_adjoint], check: invalid, variant: hop_zero}
  symptom: {crash: true}
  example: stft/float32
  finding: {input: hop 0, actual: the process dies with SIGFPE, right: an error}

stft-reflects-more-than-once:
  kind: convention
  cause: Centring takes a signal that is shorter than its reflected padding, and fills the padding all the same.
  versions: "==1.39.*"
  match: {op: stft, check: invalid, variant: reflection_longer_than_signal}
  symptom: {accepted: true}
  example: stft/float32
  finding: {input: "7 samples, reflected by 8", actual: one frame, right: an error}

stride-zero-kills-the-process:
  kind: bug
  cause: Convolution and pooling divide by the stride in C++ without checking it.
  versions: "==1.39.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d, max_pool2d, max_pool3d, avg_pool2d, avg_pool3d]
    check: invalid
    variant: stride_zero
  symptom: {crash: true}
  example: conv2d/float32
  finding: {input: "stride (0, 0)", actual: the process dies with SIGFPE, right: an error}

tile-gradient-is-zero:
  kind: bug
  cause: >-
    nn.grad's rule for tile returns None for every input, as the rules of comparisons do, so the gradient
    is silently zero. backward() is right.
  versions: "==1.39.*"
  match:
    - {op: [repeat_vector, tile], check: backward, variant: nn.grad}
    - {op: [repeat_vector, tile], check: double_backward}
  symptom: {max_ratio: 2e7}
  example: repeat_vector/batch=1,features=2/float32
  finding: {input: "nn.grad of sum(tile([1, 2], 3))", actual: "[0, 0]", right: "[3, 3]"}
