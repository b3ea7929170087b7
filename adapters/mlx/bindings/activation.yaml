celu: nn.celu(x, alpha)
clipped_relu: nn.hard_tanh(x, 0.0, max_value)
elu: nn.elu(x, alpha)
gelu: nn.gelu_approx(x) if approximate else nn.gelu(x)
glu: nn.glu(x, axis)
hardswish: nn.hardswish(x)
leaky_relu: nn.leaky_relu(x, slope)
log_sigmoid: nn.log_sigmoid(x)
prelu: nn.prelu(x, w.reshape([-1] + [1] * (x.ndim - 2)))
relu: nn.relu(x)
selu: nn.selu(x)
sigmoid: mx.sigmoid(x)
silu: nn.silu(x)
softmax: mx.softmax(x, axis)

softplus:
  forward: nn.softplus(x)
  unsupported:
    - {when: beta != 1, reason: it has no beta}

swiglu: {forward: nn.silu(gate) * x, composed: true}
tanh: mx.tanh(x)
mish: nn.mish(x)
softsign: nn.softsign(x)
hardtanh: nn.hard_tanh(x, low, high)
shrink: (nn.softshrink if soft else nn.hard_shrink)(x, threshold)
