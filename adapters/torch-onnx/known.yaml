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
