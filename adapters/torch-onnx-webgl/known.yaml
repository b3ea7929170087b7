conv-accepts-dilation-zero:
  kind: convention
  cause: The exporter lets a dilation of 0 through, and the WebGL Conv of onnxruntime-web 1.31 checks only how many dilations there are.
  versions: "==2.13.*"
  match: {op: conv2d, check: invalid, variant: dilation_zero}
  symptom: {accepted: true}
  example: conv2d/float32
  finding: {input: "dilation [0, 0]", actual: "a result of shape [2, 4, 8, 8]", right: an error}

gather-does-not-check-indices:
  kind: convention
  cause: The WebGL Gather of onnxruntime-web 1.31 does not check its indices, where the CPU and WebAssembly ones refuse the call.
  versions: "==2.13.*"
  match: {op: embedding, check: invalid, variant: index_too_large}
  symptom: {accepted: true}
  example: embedding/float32
  finding: {input: an index one past the last row, actual: a result, right: an error}
