name: torch-onnx
summary: PyTorch's bindings, exported by torch.onnx.export and run on ONNX Runtime.
extends: torch
adapter: torch_exporter.py
takes_options: [gpu_flags, opset, runtime]
# It runs beside the harness, with the extras torch and onnx.
requirements: []
dtypes: [float32]
known: known.yaml
options: {opset: 18, runtime: cpu}
unsupported:
  - reason: torch.export cannot trace this binding
    error: our tracing system encountered an op that we can't trace through
