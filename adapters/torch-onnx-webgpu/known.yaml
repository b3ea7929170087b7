gather-does-not-check-indices:
  kind: convention
  cause: The WebGPU Gather of onnxruntime-web 1.31 does not check its indices, where the CPU and WebAssembly ones refuse the call.
  versions: "==2.13.*"
  match: {op: embedding, check: invalid, variant: index_too_large}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: an index one past the last row, actual: a result, right: an error}
