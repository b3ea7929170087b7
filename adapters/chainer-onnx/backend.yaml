name: chainer-onnx
summary: Chainer's bindings, exported by onnx_chainer and run on ONNX Runtime.
extends: chainer
adapter: chainer_exporter.py
takes_options: [gpu_flags, opset, runtime]
# onnx_chainer imports modules that later versions of onnx dropped. Playwright is for the browser's runtimes.
requirements:
  [chainer==7.8.1, numpy<1.24, scipy<1.14, setuptools<70, onnx==1.14.1, onnxruntime==1.32.*, playwright]
dtypes: [float32]
known: known.yaml
options: {opset: 11, runtime: cpu}
unsupported:
  - reason: ONNX Runtime's LRN takes only an odd size
    error: "lrn.h.* size_ % 2 == 1 was false"
  - reason: Chainer takes an index only as a plain array, which cannot be an input of a graph
    error: "IndexError: only integers, slices"
