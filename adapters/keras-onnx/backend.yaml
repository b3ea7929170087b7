name: keras-onnx
summary: Keras's bindings, exported by Model.export through tf2onnx and run on ONNX Runtime.
extends: keras
adapter: keras_exporter.py
takes_options: [gpu_flags, opset, runtime]
# It runs beside the harness, with the extras tensorflow and onnx.
requirements: []
dtypes: [float32]
known: known.yaml
options: {opset: 18, runtime: cpu}
