name: chainer
summary: Chainer on the CPU.
default: true
adapter: adapter.py
provides: [chainer, F]
takes_options: [cudnn_deterministic, device, use_cudnn]
binding_folder: bindings
python: "3.11"
# resize_images uses numpy.float, which NumPy 1.24 removed.
# SciPy is optional for Chainer, which needs it for erf and its like.
requirements: [chainer==7.8.1, numpy<1.24, scipy<1.14, setuptools<70]
build_constraints: [setuptools<80]
dtypes: [float64, float32, float16]
known: known.yaml
reads_env: [CHAINER_*]
unsupported:
  - reason: Chainer has no forward mode; double_backward judges J v as the gradient in gy
    checks: [jvp]
