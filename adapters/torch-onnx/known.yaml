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
  cause: LSTM in ONNX Runtime 1.32 gives finite outputs after a NaN in its input, where PyTorch gives NaN.
  versions: "==2.13.*"
  match: {op: lstm, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: lstm/float32/nan
  finding: {input: "three steps of a batch of two, with one NaN in x", actual: "finite values, such as 0.5387", right: NaN}

max-pool-passes-over-nan:
  kind: convention
  cause: MaxPool in ONNX Runtime 1.32 passes over a NaN, where the framework returns it.
  versions: "==2.13.*"
  match: {op: max_pool2d, check: forward, regime: nan}
  symptom: {non_finite: true, where: np.isnan(expected)}
  example: max_pool2d/batch=1,channels=1,size=[2,2],x=[NaN,1,1,1]/float32/nan
  finding: {input: "a window of [NaN, 1, 1, 1]", actual: "1", right: NaN}
