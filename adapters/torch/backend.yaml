name: torch
summary: PyTorch, eager, on the CPU.
default: true
adapter: adapter.py
provides: [torch, F]
takes_options: [compile, deterministic, device]
binding_folder: bindings
extra: torch
requirements: [torch==2.13.0]
dtypes: [floats, complex, float8, integers, bool]
forms: [in_place, out, vmap, batched, reverse_over_forward]
known: known.yaml
reads_env: [ATEN_CPU_CAPABILITY, TORCH_*TF32*, TORCH_*_PREFER_*, TORCH_MKLDNN_*, TORCH_CUDNN_*, TORCH_COMPILE_DISABLE,
  TORCHDYNAMO_*, "TORCHINDUCTOR_[!C]*", TORCHINDUCTOR_CPP_*, PYTORCH_JIT, PYTORCH_*_FALLBACK*, PYTORCH_MPS_*, TRITON_INTERPRET]
env:
  # These caches of torch.compile know a custom op by its name, and would replay the backward or the
  # decomposition that it had in an earlier run. Generated C++ and Triton code is still kept, by its text.
  TORCHINDUCTOR_AUTOGRAD_CACHE: 0
  TORCHINDUCTOR_AUTOGRAD_REMOTE_CACHE: 0
  TORCHINDUCTOR_FX_GRAPH_CACHE: 0
  TORCHINDUCTOR_FX_GRAPH_REMOTE_CACHE: 0
unsupported:
  - reason: PyTorch has no such derivative
    checks: [backward, double_backward, jvp]
    error: "derivative for .* is not implemented|Trying to use forward AD with .* that does not support it"
  - reason: the function has no forward-mode rule
    checks: [jvp, double_backward]
    error: You must implement the jvp function for custom autograd.Function|a custom_op, which drops tangents
  - reason: the function has no backward rule
    checks: [backward, double_backward]
    error: no autograd formula was registered|You must implement either the backward or vjp method
  - reason: the function has no setup_context, which nested forward mode needs
    checks: [jvp]
    variant: forward_over_forward
    error: it must override the setup_context staticmethod
  - reason: the function is declared to be differentiable once
    checks: [double_backward]
    error: marked with @once_differentiable
  - reason: PyTorch has no deterministic kernel for this
    error: does not have a deterministic implementation
  - reason: PyTorch has no kernel for this dtype
    dtypes: [float16, bfloat16]
    error: "not implemented for '(Half|BFloat16|ComplexHalf)'"
  - reason: PyTorch has no kernel for this dtype
    dtypes: [complex, float8, uint16, uint32, uint64, bool]
    error: "not implemented for '(Complex|Float8_|UInt|Bool)\\w*'"
  - reason: PyTorch has no such derivative in complex numbers
    checks: [backward, double_backward, jvp]
    dtypes: complex
    error: does not support automatic differentiation for outputs with complex dtype
  - reason: the op has no such form
    variant: [in_place, in_place_view, out, out_strided]
    error: the binding does not end in a call that has the form
  - reason: the op has no batching rule
    variant: [vmap, vmap_first, batched]
    error: "Batching rule not implemented|NYI: .* inside of vmap|must override the setup_context|does not have vmap support"
