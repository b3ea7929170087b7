name: nnabla
summary: Sony's Neural Network Libraries on the CPU, through both backward() and nn.grad.
default: true
adapter: adapter.py
provides: [nn, F]
binding_folder: bindings
python: "3.10"
requirements: [nnabla==1.39.0, numpy<2]
# It computes inputs of every other dtype in float32.
dtypes: [float32]
# Nearly every function kills the process on an empty tensor, as empty-tensors-divide-by-zero records.
leave_out: {regimes: [empty]}
known: known.yaml
reads_env: [NNABLA_*]
unsupported:
  - reason: nnabla has no forward mode; double_backward judges J v as the gradient in gy
    checks: [jvp]
  - reason: nn.grad has no rule for this function
    checks: [backward, double_backward]
    error: "NotImplementedError: \\w+_backward is not implemented"
