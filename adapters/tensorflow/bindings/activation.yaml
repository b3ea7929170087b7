clipped_relu: tf.clip_by_value(x, 0.0, max_value)

elu:
  forward: tf.nn.elu(x)
  unsupported:
    - {when: alpha != 1, reason: tf.nn.elu has no alpha}

gelu: tf.nn.gelu(x, approximate)
leaky_relu: tf.nn.leaky_relu(x, slope)
log_sigmoid: tf.math.log_sigmoid(x)
relu: tf.nn.relu(x)
selu: tf.nn.selu(x)
sigmoid: tf.sigmoid(x)
silu: tf.nn.silu(x)
softmax: tf.nn.softmax(x, axis)

softplus:
  forward: tf.math.softplus(x)
  unsupported:
    - {when: beta != 1, reason: tf.math.softplus has no beta}

swiglu: {forward: tf.nn.silu(gate) * x, composed: true}
tanh: tf.tanh(x)
softsign: tf.nn.softsign(x)
swish: tf.nn.silu(x, tf.constant(beta, x.dtype))
