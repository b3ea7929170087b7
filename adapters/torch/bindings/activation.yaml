celu: F.celu(x, alpha)
clipped_relu: F.hardtanh(x, 0.0, max_value)
elu: F.elu(x, alpha)
gelu: F.gelu(x, approximate="tanh" if approximate else "none")
glu: F.glu(x, axis)

hard_sigmoid:
  forward: F.hardsigmoid(x)
  unsupported:
    - {when: slope != 1 / 6, reason: the slope is fixed at 1/6}

hardswish: F.hardswish(x)
leaky_relu: F.leaky_relu(x, slope)
log_sigmoid: F.logsigmoid(x)
prelu: F.prelu(x, w)
relu: F.relu(x)
selu: F.selu(x)
sigmoid: torch.sigmoid(x)
silu: F.silu(x)
softmax: F.softmax(x, axis)
softplus: F.softplus(x, beta)
swiglu: {forward: F.silu(gate) * x, composed: true}
tanh: torch.tanh(x)
