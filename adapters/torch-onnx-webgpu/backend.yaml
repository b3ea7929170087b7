name: torch-onnx-webgpu
summary: The graphs of torch-onnx, run in Chromium by onnxruntime-web on WebGPU.
extends: torch-onnx
npm: [onnxruntime-web@1.31.1]
known: known.yaml
options: {runtime: webgpu}
unsupported:
  - {reason: the WebGPU Conv has no groups in three dimensions, error: Conv3D does not support grouped convolution}
