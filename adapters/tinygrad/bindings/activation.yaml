celu: x.celu(alpha)
clipped_relu: x.hardtanh(0.0, max_value)
elu: x.elu(alpha)
gelu: x.gelu("tanh" if approximate else "none")

glu:
  forward: |
    value, gate = x.chunk(2, axis)
    return value * gate.sigmoid()
  composed: true

hard_sigmoid: x.hardsigmoid(slope)
hardswish: x.hardswish()
leaky_relu: x.leaky_relu(slope)
log_sigmoid: x.logsigmoid()
relu: x.relu()
selu: x.selu()
sigmoid: x.sigmoid()
silu: x.silu()
softmax: x.softmax(axis)
softplus: x.softplus(beta)
swiglu: {forward: gate.silu() * x, composed: true}
tanh: x.tanh()
hardtanh: x.hardtanh(low, high)
mish: x.mish()
softsign: x.softsign()
