istft-graph-has-int32-scatter-indices:
  kind: bug
  cause: >-
    PyTorch's decomposition of istft's overlap-add makes int32 indices, and the exporter (onnxscript 0.7) hands them to
    ScatterND, which takes only int64. The export succeeds, and every runtime rejects the graph.
  versions: "==2.13.*"
  match:
    - {op: istft}
    - {op: stft, check: identity, variant: inverted_by_istft}
  symptom: {exception: "Type 'tensor\\(int32\\)' of input parameter .* of operator \\(ScatterND\\)"}
  example: istft/float32
  finding: {input: "torch.istft, exported at opset 18", actual: a graph that ONNX Runtime rejects as invalid, right: a valid graph}

negative-index-counts-from-end:
  kind: convention
  cause: F.embedding refuses a negative index, but it is exported as ONNX's Gather, which counts one from the end.
  versions: "==2.13.*"
  match: {op: embedding, check: invalid, variant: index_negative}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: "index -1", actual: a result, right: an error}

exported-istft-refuses-odd-sizes:
  kind: bug
  cause: PyTorch's decomposition of istft calls irfft without n_fft, gets frames one sample short if that is odd, and stops.
  versions: "==2.13.*"
  match:
    - {op: [istft, istft_adjoint], when: fft_size % 2 == 1}
    - {op: stft, check: identity, variant: inverted_by_istft, when: fft_size % 2 == 1}
  symptom: {exception: "Expected input.size\\(2\\) == n_fft"}
  example: istft/batch=1,center=false,fft_size=3,frames=1,hop=3,imag=0,real=1,window=rectangular,window_size=3/float32
  finding: {input: "torch.istft with n_fft = 3", actual: AssertionError, right: a graph}

hamming-window-changes-its-constants:
  kind: convention
  cause: >-
    torch.hamming_window is exported (onnxscript 0.7) as ONNX's HammingWindow, which has 25/46 in place of 0.54. The
    exporter's source accepts the difference for the sake of speed, and gives no warning.
  versions: "==2.13.*"
  match: {op: stft, check: forward, when: window == "hamming"}
  symptom: {max_ratio: 1e5}
  example: stft/batch=1,center=false,fft_size=2,hop=1,samples=2,window=hamming,window_size=2,x=[1,0]/float32
  finding: {input: "the first value of a Hamming window", actual: "0.08696", right: "0.08"}

lstm-loses-nan:
  kind: convention
  cause: LSTM and GRU in ONNX Runtime 1.32 give finite outputs after a NaN in their input, where the framework gives NaN.
  versions: "==2.13.*"
  match: {op: [lstm, gru], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: lstm/float32/nan
  finding: {input: "three steps of a batch of two, with one NaN in x", actual: "finite values, such as 0.5387", right: NaN}

max-pool-passes-over-nan:
  kind: convention
  cause: MaxPool in ONNX Runtime 1.32 passes over a NaN, where the framework returns it.
  versions: "==2.13.*"
  match: {op: [max_pool1d, max_pool2d, max_pool3d], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=[NaN,1,1,1]/float32/nan
  finding: {input: "a window of [NaN, 1, 1, 1]", actual: "1", right: NaN}

extremes-pass-over-nan:
  kind: convention
  cause: ReduceMax and ReduceMin in ONNX Runtime 1.32 pass over a NaN, where the framework returns it.
  versions: "==2.13.*"
  match: {op: [max, min], check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max/float32/nan
  finding: {input: "the maximum of a row with one NaN", actual: "the largest number", right: NaN}

log-sigmoid-is-log-of-sigmoid:
  kind: accuracy
  cause: >-
    The exporter (onnxscript 0.7) writes log_sigmoid as Log(Sigmoid(x)), and binary cross entropy builds on that. ONNX
    Runtime's Sigmoid is right only to about 1e-7, so the result loses digits below -3, and is -inf below -18.
  versions: "==2.13.*"
  match:
    op: [log_sigmoid, binary_cross_entropy_with_logits]
    check: forward
    regime: [large, huge, pm30, pm100, pm1e3, pm1e9, negative1e9, spread]
  symptom:
    non_finite: true
    max_error: 5%
    where: "abs(x) > 3 if expected.ndim else (abs(x) > 3).any()"
  example: log_sigmoid/shape=[1],x=-30/float32
  finding: {input: "log_sigmoid(-30)", actual: "-inf", right: "-30"}

logaddexp-takes-exponentials-first:
  kind: accuracy
  cause: The exporter (onnxscript 0.7) writes logaddexp as Log(Exp(a) + Exp(b)), without taking out the larger operand.
  versions: "==2.13.*"
  match:
    {op: logaddexp, check: forward, regime: [huge, offset1e3, offset1e4, pm100, pm1e3, pm1e9, negative1e9, spread]}
  symptom: {non_finite: true, max_error: 0.1%, where: "abs(np.maximum(a, b)) > 87"}
  example: logaddexp/a=100,b=0,shape_a=[1],shape_b=[1]/float32
  finding: {input: "logaddexp(100, 0)", actual: inf, right: "100"}

expm1-and-log1p-add-the-one:
  kind: accuracy
  cause: ONNX has neither op, and the exporter (onnxscript 0.7) writes Exp(x) - 1 and Log(x + 1), which lose the digits of a small x.
  versions: "==2.13.*"
  match: {op: [expm1, log1p], check: forward, regime: small}
  symptom: {max_error: 1e-5}
  example: log1p/float32/small
  finding: {input: "log1p(7.146e-5)", actual: "7.140e-5", right: "7.146e-5"}

atan2-is-minus-pi-on-the-negative-axis:
  kind: bug
  cause: The exporter (onnxscript 0.7) adds π to atan(a / b) only if a is above 0, and otherwise subtracts it.
  versions: "==2.13.*"
  match: {op: atan2, check: forward, regime: [zeros, one_zero, integers, spread]}
  symptom: {max_error: 2.1, where: (a == 0) & (b < 0)}
  example: atan2/a=0,b=-1,shape_a=[1],shape_b=[1]/float32
  finding: {input: "atan2(0, -1)", actual: "-π", right: π}

atan2-turns-nan-into-zero:
  kind: convention
  cause: To give atan2(0, 0) = 0, the exporter (onnxscript 0.7) replaces every NaN in the result.
  versions: "==2.13.*"
  match: {op: atan2, check: forward, regime: [nan, inf]}
  symptom: {non_finite: true, where: np.isnan(expected) & (actual == 0)}
  example: atan2/float32/nan
  finding: {input: "atan2(NaN, 1)", actual: "0", right: NaN}

label-smoothing-is-dropped:
  kind: bug
  cause: The exporter (onnxscript 0.7) takes cross_entropy's label_smoothing, and does nothing with it. There is no warning.
  versions: "==2.13.*"
  match: {op: cross_entropy, check: forward, when: label_smoothing > 0}
  symptom: {max_error: 30%}
  example: cross_entropy/label_smoothing=0.2/float32
  finding: {input: "a loss with label_smoothing=0.2", actual: "1.9232, the loss without it", right: "1.9281"}

reducing-all-axes-needs-them-listed:
  kind: bug
  cause: >-
    The exporter (onnxscript 0.7) does not expect dim=None. For amax and amin it raises, and for mean it writes a graph
    in which a node lacks its input.
  versions: "==2.13.*"
  match: {op: [max, min, mean], when: axis is None}
  symptom: {exception: "Required parameter 'dim' is not provided|input 0 is marked single but has an empty string"}
  example: mean/axis=null/float32
  finding: {input: "torch.mean(x, None)", actual: a graph that ONNX Runtime rejects as invalid, right: the mean}

norm-of-all-axes-ignores-keepdim:
  kind: bug
  cause: For dim=None the exporter (onnxscript 0.7) flattens the input of vector_norm, and sets keepdim to false.
  versions: "==2.13.*"
  match: {op: norm, when: axis is None and keepdims}
  symptom: {shape: true, exception: Mismatch between number of inferred and declared dimensions}
  example: norm/axis=null,keepdims=true/float32
  finding: {input: "vector_norm of a matrix, with keepdim=True", actual: "shape []", right: "shape [1, 1]"}

causal-mask-is-added-to-the-scores:
  kind: convention
  cause: The exported attention adds a causal mask to the scores, so a key that holds a NaN spoils the queries that do not see it.
  versions: "==2.13.*"
  match: {op: scaled_dot_product_attention, check: forward, regime: [nan, inf], not_variant: math, when: masking == "causal"}
  symptom: {non_finite: true, where: "np.isnan(actual) & ~np.isfinite(k + v).all((2, 3), keepdims=True).repeat(group, 1)"}
  example: scaled_dot_product_attention/batch=1,features=1,heads=1,k=[1,NaN],keys=2,masking=causal,q=1,queries=1,v=1/float32/nan
  finding: {input: "one query, which sees the first of the keys [1, NaN]; values of ones", actual: NaN, right: "1"}

dft-rounds-the-angles-of-its-chirp:
  kind: accuracy
  cause: >-
    For a length N that is no power of two, DFT in ONNX Runtime 1.32 takes Bluestein's way, with the angles πn²/N in
    float32. Their error grows with N.
  versions: "==2.13.*"
  options: {runtime: [cpu, wasm]}
  match: {op: [fft, ifft, rfft, irfft], when: "max(shape) > 14"}
  symptom: {max_error: 0.5%, max_ratio: 400}
  example: rfft/shape=[1,2,4099]/float32/positive
  finding: {input: "the transform of 4,099 positive values", actual: "4.199 comes out as 3.975", right: "within rounding"}
