celu: jax.nn.celu(x, alpha)
clipped_relu: jnp.clip(x, 0.0, max_value)
elu: jax.nn.elu(x, alpha)
gelu: jax.nn.gelu(x, approximate)
glu: jax.nn.glu(x, axis)

hard_sigmoid:
  forward: jax.nn.hard_sigmoid(x)
  unsupported:
    - {when: slope != 1 / 6, reason: the slope is fixed at 1/6}

hardswish: jax.nn.hard_swish(x)
leaky_relu: jax.nn.leaky_relu(x, slope)
log_sigmoid: jax.nn.log_sigmoid(x)
prelu: jax.nn.leaky_relu(x, w.reshape([-1] + [1] * (x.ndim - 2)))
relu: jax.nn.relu(x)
selu: jax.nn.selu(x)
sigmoid: jax.nn.sigmoid(x)
silu: jax.nn.silu(x)
softmax: jax.nn.softmax(x, axis)

softplus:
  forward: jax.nn.softplus(x)
  unsupported:
    - {when: beta != 1, reason: jax.nn.softplus has no beta}

swiglu: {forward: jax.nn.silu(gate) * x, composed: true}
tanh: jnp.tanh(x)
mish: jax.nn.mish(x)
softsign: jax.nn.soft_sign(x)

hardtanh:
  forward: jax.nn.hard_tanh(x)
  unsupported:
    - {when: "(low, high) != (-1, 1)", reason: its ends are fixed}

hardmax:
  forward: jax.nn.one_hot(x.argmax(axis), x.shape[axis], dtype=x.dtype, axis=axis)
  composed: true
