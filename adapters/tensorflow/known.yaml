bias-add-jvp-refuses-matrices:
  kind: bug
  cause: >-
    The shape rule of BiasAddGrad wants three axes for channels-first data, though its kernel and BiasAdd
    take two. Forward mode traces the gradient, and so meets that rule.
  versions: "==2.22.*"
  match: {op: axiswise_bias, check: jvp, variant: bias_add, when: axis == 1 and len(shape) == 2}
  symptom: {exception: Shape must be at least rank 3 but is rank 2}
  example: axiswise_bias/shape=[2,3]/float32
  finding: {input: 'JVP of bias_add with data_format "NC..." on shape (2, 3)', actual: ValueError, right: the tangent of the bias in each row}

block-lstm-v2-has-the-v1-gradient:
  kind: bug
  cause: >-
    BlockLSTMV2 orders its gates i, f, g, o, but the gradient registered for it calls BlockLSTMGrad, which orders
    them i, g, f, o. The forget gate and the candidate get each other's gradient.
  versions: "==2.22.*"
  match: {op: [lstm, peephole_lstm], check: backward, variant: v2}
  symptom: {max_ratio: 2e7}
  example: lstm/b=0,batch=1,c0=1,features=1,h0=0,steps=1,units=1,x=0/float32
  finding:
    input: "the gradient of c in the bias, for one unit and one step with c0 = 1 and all else 0"
    actual: "[0, 0.5, 0.25, 0]"
    right: "[0, 0.25, 0.5, 0]"

istft-divides-by-steady-state-envelope:
  kind: bug
  cause: >-
    tf.signal.inverse_stft_window_fn divides by the overlap-added squared window of an endless run of frames. Near
    the ends fewer frames overlap, so the inverse comes out too small there. Centred frames at half overlap hide it.
  versions: "==2.22.*"
  match:
    - op: istft
      check: [forward, backward, double_backward, jvp]
      not_variant: own_envelope
      when: &thin_ends >-
        not np.allclose(envelope, [np.sum(taper[(margin + i) % hop :: hop] ** 2) for i in range(len(envelope))], 1e-12, 0)
    - {op: stft, check: identity, when: *thin_ends}
  symptom: {max_ratio: 3e15}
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
  versions: "==2.22.*"
  match: {op: istft, check: invalid, variant: [nola_hann_uncentred, nola_short_window_uncentred, nola_hop_beyond_window]}
  symptom: {accepted: true}
  example: istft/float32
  finding:
    input: "istft(stft(x)) of all ones; uncentred hann window of 16, hop 8"
    actual: "0, 0.0016, 0.029, ..."
    right: an error

leaky-relu-slope-is-float32:
  kind: accuracy
  cause: The slope of LeakyRelu is an attribute of type float, so float64 inputs get it rounded to float32.
  versions: "==2.22.*"
  match: {op: leaky_relu, dtype: float64, when: slope != float(np.float32(slope))}
  symptom: {max_ratio: 1e8}
  example: leaky_relu/shape=[1],x=-1/float64
  finding: {input: "x = -1, slope 0.2, float64", actual: "-0.20000000298023224", right: "-0.2"}

nested-forward-mode-fails-on-segment-sum:
  kind: bug
  cause: >-
    Two nested ForwardAccumulators raise on tf.math.unsorted_segment_sum, where a tangent turns up as IndexedSlices.
    The gradient of tf.gather, and so of tf.signal.frame, is such a sum.
  versions: "==2.22.*"
  match: {op: stft_adjoint, check: jvp, variant: forward_over_forward}
  symptom: {exception: "'IndexedSlices' object has no attribute '_id'"}
  example: stft_adjoint/float32
  finding: {input: "the JVP of the JVP of unsorted_segment_sum([1, 1], [0, 1], 3)", actual: AttributeError, right: no error}

periodic-window-of-odd-length-is-symmetric:
  kind: bug
  cause: >-
    tf.signal.hann_window and hamming_window honour periodic=True for even lengths only, and give the symmetric
    window for odd ones.
  versions: "==2.22.*"
  match:
    - op: [stft, istft]
      check: [forward, backward, double_backward, jvp]
      not_variant: own_envelope
      when: &odd window_size % 2 and window != "rectangular"
    - {op: stft_adjoint, check: identity, when: *odd}
  symptom: {max_ratio: 3e15}
  example: stft/batch=1,center=false,fft_size=3,hop=1,samples=3,window_size=3,x=1/float32
  finding: {input: "the first bin of stft([1, 1, 1]), with a periodic hann window of 3", actual: "1", right: "1.5"}

real-fft-gradient-ignores-truncation:
  kind: bug
  cause: >-
    The gradients of RFFT and IRFFT take the input to be as long as the transform. Where fft_length cuts the input
    short, the forward call works and the gradient combines tensors of both lengths.
  versions: "==2.22.*"
  match:
    - {op: rfft, check: [backward, double_backward, jvp], when: "n is not None and n < shape[-1]"}
    - {op: irfft, check: [backward, double_backward, jvp], when: "n is not None and n // 2 + 1 < shape[-1]"}
  symptom: {exception: Incompatible shapes|Dimensions must be equal}
  example: rfft/n=4,shape=[6]/float32
  finding:
    input: "the gradient of the first bin of rfft(x, fft_length=4), for 6 samples"
    actual: "InvalidArgumentError: Incompatible shapes: [4] vs. [6]"
    right: "[1, 1, 1, 1, 0, 0]"

repeated-indices-accumulate-in-half:
  kind: accuracy
  cause: The terms of a repeated index are added one by one, in the tensor's own 16-bit dtype.
  versions: "==2.22.*"
  match:
    - {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
    - {op: gather, check: backward, dtype: [float16, bfloat16], when: "np.prod(index_shape) > 100 * shape[axis]"}
    - {op: scatter_add, check: [forward, double_backward, jvp], dtype: [float16, bfloat16], when: "count > 100 * shape[axis]"}
  symptom: {max_ratio: 50}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "gradient of a table whose one row is looked up 4,096 times, float16", actual: "2048", right: "4096"}

sigmoid-second-derivative-overflows:
  kind: accuracy
  cause: >-
    The gradient of SigmoidGrad is g - 2 g y, with g the product of both incoming gradients. 2 g overflows
    float16 for g above 32,752, and where the sigmoid y has saturated at 0 that gives inf * 0.
  versions: "==2.22.*"
  match:
    op: dense
    check: double_backward
    dtype: float16
    regime: [spread, offset1e3, offset1e4, pm1e3]
    when: activation == "sigmoid"
  symptom: {non_finite: true}
  example: dense/activation=sigmoid,features=19,leading=[4],units=7/float16/spread
  finding: {input: "second derivative of sigmoid at -100, along 40,000, float16", actual: NaN, right: "0"}

stft-of-short-signal-is-empty:
  kind: convention
  cause: tf.signal.stft gives no frames for a signal that is shorter than one frame.
  versions: "==2.22.*"
  match: {op: stft, check: invalid, variant: signal_shorter_than_frame}
  symptom: {accepted: true}
  example: stft/center=false/float32
  finding: {input: "15 samples, uncentred frames of 16", actual: an empty result, right: an error}
