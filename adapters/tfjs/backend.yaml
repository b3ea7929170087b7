name: tfjs
summary: TensorFlow.js on its plain JavaScript engine, under Node.
adapter: adapter.py
provides: [tf, call_layer]
takes_options: [browser, engine, flags, gpu_flags]
binding_folder: bindings
# All four engines share one environment.
requirements: [playwright]
npm:
  - "@tensorflow/tfjs@4.22.0"
  - "@tensorflow/tfjs-backend-wasm@4.22.0"
  - "@tensorflow/tfjs-backend-webgpu@4.22.0"
dtypes: [float32]
known: known.yaml
options: {engine: cpu}
unsupported:
  - reason: TensorFlow.js has no forward mode; double_backward judges J v as the gradient in gy
    checks: [jvp]
  - reason: TensorFlow.js has no such derivative
    checks: [backward, double_backward]
    error: gradient function not found for
  - reason: this engine lacks a kernel
    error: Kernel '\w+' not registered for backend
