convolution-filter-gradient-accumulates-in-half:
  kind: accuracy
  cause: The gradient of the filter is added up over the batch one sample at a time, in its own 16-bit dtype.
  versions: "==2.13.*"
  match:
    op: [conv1d, conv2d, conv3d, depthwise_conv2d]
    check: [backward, double_backward]
    dtype: [float16, bfloat16]
    when: batch > 100
  symptom: {max_ratio: 50}
  example: conv2d/batch=4099,bias=false,channels=1,filters=1,kernel=[1,1],size=[1,1],x=1.0/float16/positive
  finding: {input: "gradient of sum(y) in a 1×1 filter, 4,099 samples of 1, float16", actual: "2048", right: "4100"}

cosh-overflows-early:
  kind: bug
  cause: >-
    The vector kernel of cosh returns inf where exp(x) overflows, though the result, half of that, still fits.
    The scalar kernel, which takes short tensors, is right.
  versions: "==2.13.*"
  match: {op: cosh, check: forward, dtype: [float32, bfloat16], regime: [huge, pm100, spread]}
  symptom: {non_finite: true}
  example: cosh/shape=[64],x=89/float32
  finding: {input: "64 values of 89, float32", actual: inf, right: "2.2448e38"}

embedding-gradient-accumulates-in-half:
  kind: accuracy
  cause: The gradients of a repeated index are added one by one in the table's own 16-bit dtype.
  versions: "==2.13.*"
  match: {op: embedding, check: backward, dtype: [float16, bfloat16], when: np.prod(shape) > 100 * rows}
  symptom: {max_ratio: 50}
  example: embedding/shape=[4099,5]/float16/positive
  finding: {input: "one index 4,096 times, upstream gradient 1, float16", actual: "2048", right: "4096"}

hardsigmoid-gradient-is-float32:
  kind: accuracy
  cause: The derivative of hardsigmoid is 1/6 rounded to float32, in float64 too.
  versions: "==2.13.*"
  match: {op: hard_sigmoid, check: [backward, jvp], dtype: float64}
  symptom: {max_ratio: 1e8}
  example: hard_sigmoid/shape=[1],x=0/float64
  finding: {input: "gradient at x = 0, float64", actual: "0.1666666716337204", right: "0.16666666666666666"}

recurrent-second-derivative-overflows-in-half:
  kind: accuracy
  cause: >-
    The second derivative of a recurrent layer holds its intermediates in float16. With inputs near 1e4 they
    overflow and leave NaN, where the same values give a finite result in a wider dtype.
  versions: "==2.13.*"
  match: {op: lstm, check: double_backward, dtype: float16, regime: [spread, pm1e3, offset1e3, offset1e4]}
  symptom: {non_finite: true}
  example: lstm/float16/spread
  finding: {input: "an LSTM's second derivative in x, with sizes from 1e-4 to 1e4", actual: NaN, right: "4.4e-08"}

stft-spreads-gradient-over-broadcast-rows:
  kind: convention
  cause: >-
    Uncentred, torch.stft frames its input with as_strided, whose derivatives treat elements that share memory as one
    variable. Each row of an expanded input gets the rows' mean gradient; their sum is right.
  versions: "==2.13.*"
  match: {op: stft, check: [backward, double_backward], layout: broadcast, when: not center}
  symptom: {max_ratio: 2e15}
  example: stft/center=false,fft_size=4,hop=4,samples=4,window=rectangular,window_size=4/float32/in:broadcast
  finding:
    input: "the gradient of row 0's first bin in ones(1, 4).expand(2, 4), with a rectangular window of 4"
    actual: "0.5 in both rows"
    right: "1 in row 0, and 0 in row 1"
