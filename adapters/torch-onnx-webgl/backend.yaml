name: torch-onnx-webgl
summary: The graphs of torch-onnx, run in Chromium by onnxruntime-web on WebGL.
extends: torch-onnx
npm: [onnxruntime-web@1.31.1]
known: known.yaml
options: {runtime: webgl}
unsupported:
  - {reason: the WebGL InstanceNormalization takes only four axes, error: Only support 4-D input shape}
  - {reason: the WebGL Pad cannot wrap, error: "RuntimeRefused: Invalid mode"}
