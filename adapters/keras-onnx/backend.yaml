name: keras-onnx
summary: Keras's bindings, exported by Model.export through tf2onnx and run on ONNX Runtime.
extends: keras
adapter: keras_exporter.py
takes_options: [gpu_flags, opset, runtime]
extra: tensorflow,onnx
extra_modules: [tensorflow, keras, onnx, onnxruntime, tf2onnx]
requirements:
  - tensorflow-cpu==2.22.*; platform_machine == 'x86_64'
  - tensorflow==2.22.*; platform_machine != 'x86_64'
  - keras==3.16.*
  - onnxruntime==1.32.*
  - tf2onnx==1.17.*
  - playwright
dtypes: [float32]
known: known.yaml
options: {opset: 18, runtime: cpu}
