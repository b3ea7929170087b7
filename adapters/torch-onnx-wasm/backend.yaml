name: torch-onnx-wasm
summary: The graphs of torch-onnx, run in Chromium by onnxruntime-web on WebAssembly.
extends: torch-onnx
npm: [onnxruntime-web@1.31.1]
known: known.yaml
options: {runtime: wasm}
