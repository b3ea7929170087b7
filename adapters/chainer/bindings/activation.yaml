clipped_relu: F.clipped_relu(x, float(max_value))
elu: F.elu(x, alpha)

hard_sigmoid:
  forward: F.hard_sigmoid(x)
  unsupported:
    - {when: slope != 0.2, reason: the slope is fixed at 0.2}

leaky_relu: F.leaky_relu(x, slope)
prelu: F.prelu(x, F.reshape(w, ()) if shared else w)
relu: F.relu(x)
selu: F.selu(x)
sigmoid: F.sigmoid(x)
silu: F.swish(x, np.ones((), x.dtype))
softmax: F.softmax(x, axis)
softplus: F.softplus(x, beta)
tanh: F.tanh(x)
swish: F.swish(x, np.full((), beta, x.dtype))
