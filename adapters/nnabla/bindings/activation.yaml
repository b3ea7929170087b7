# No celu: F.celu is another op, the concatenated elu.

clipped_relu: F.clip_by_value(x, 0.0, max_value)
elu: F.elu(x, alpha)

gelu:
  forward: F.gelu(x)
  unsupported:
    - {when: not approximate, reason: F.gelu is the tanh form}

hard_sigmoid:
  forward: F.hard_sigmoid(x)
  unsupported:
    - {when: slope != 0.2, reason: the slope is fixed at 0.2}

leaky_relu: F.leaky_relu(x, slope)
log_sigmoid: F.log_sigmoid(x)
prelu: F.prelu(x, w)
relu: F.relu(x)
selu: F.selu(x)
sigmoid: F.sigmoid(x)
silu: F.swish(x)
softmax: F.softmax(x, axis % x.ndim)
softplus: F.softplus(x, beta)
tanh: F.tanh(x)
mish: F.mish(x)
softsign: F.softsign(x)
