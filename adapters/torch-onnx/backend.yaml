name: torch-onnx
summary: PyTorch's bindings, exported by torch.onnx.export and run on ONNX Runtime.
extends: torch
adapter: torch_exporter.py
takes_options: [gpu_flags, opset, runtime]
extra: torch,onnx
extra_modules: [torch, onnx, onnxruntime, onnxscript]
requirements: [torch==2.13.0, onnx, onnxruntime==1.32.*, onnxscript==0.7.*, playwright]
dtypes: [float32]
known: known.yaml
options: {opset: 18, runtime: cpu}
unsupported:
  - reason: torch.export cannot trace this binding
    error: our tracing system encountered an op that we can't trace through
  - reason: ONNX has RotaryEmbedding from opset 23
    error: No Op registered for RotaryEmbedding
