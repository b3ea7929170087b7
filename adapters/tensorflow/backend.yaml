name: tensorflow
summary: TensorFlow, eager, on the CPU, without oneDNN.
default: true
adapter: adapter.py
provides: [tf]
takes_options: [compile, device, onednn]
binding_folder: bindings
extra: tensorflow
requirements:
  - tensorflow-cpu==2.22.*; platform_machine == 'x86_64'
  - tensorflow==2.22.*; platform_machine != 'x86_64'
  - keras==3.16.*
dtypes: [floats, complex, float8, integers, bool]
forms: [vmap, batched, reverse_over_forward]
known: known.yaml
reads_env: [TF_ENABLE_*, TF_DISABLE_*, TF_USE_*, TF_*DETERMINISTIC*, TF_CUDNN_*, TF_FP16_*, TF_*ONEDNN*, TF_XLA_FLAGS, XLA_FLAGS]
env:
  # Its default depends on the processor, and it changes what is supported.
  TF_ENABLE_ONEDNN_OPTS: 0
  TF_CPP_MIN_LOG_LEVEL: 2
  CUDA_VISIBLE_DEVICES: -1
unsupported:
  - reason: TensorFlow has no such derivative
    checks: [backward, double_backward, jvp]
    error: gradient registry has no entry for|No gradient defined for operation
  - reason: TensorFlow has no kernel for this dtype
    dtypes: [float64, float16, bfloat16]
    error: "Could not find device for node|Value for attr '\\w+' of (double|half|bfloat16) is not in the list of allowed values"
  - reason: TensorFlow has no kernel for this dtype
    dtypes: [complex, float8, integers, bool]
    error: "Could not find device for node|Value for attr '\\w+' of \\w+ is not in the list of allowed values|input data type is not supported|not in list of allowed values"
