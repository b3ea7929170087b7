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
mish: F.mish(x)
softsign: F.softsign(x)

swish:
  forward: x * torch.sigmoid(beta * x)
  composed: true

hardtanh: F.hardtanh(x, low, high)
thresholded_relu: F.threshold(x, threshold, 0.0)
shrink: (F.softshrink if soft else F.hardshrink)(x, threshold)

hardmax:
  forward: F.one_hot(x.argmax(axis), x.shape[axis]).movedim(-1, axis).to(x.dtype)
  composed: true
