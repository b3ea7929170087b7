name: torch-onnx-webgpu
summary: The graphs of torch-onnx, run in Chromium by onnxruntime-web on WebGPU.
extends: torch-onnx
npm: [onnxruntime-web@1.31.1]
known: known.yaml
options: {runtime: webgpu}
