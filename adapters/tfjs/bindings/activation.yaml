clipped_relu:
  forward: 'tf.layers.reLU({"maxValue": max_value}).apply(x)'
  variants:
    relu6: {forward: tf.relu6(x), when: max_value == 6}

elu:
  forward: tf.elu(x)
  unsupported:
    - {when: alpha != 1, reason: "tf.elu has no alpha, and the layer refuses any but 1"}

gelu: 'tf.layers.activation({"activation": "gelu_new" if approximate else "gelu"}).apply(x)'

hard_sigmoid:
  forward: 'tf.layers.activation({"activation": "hardSigmoid"}).apply(x)'
  unsupported:
    - {when: slope != 0.2, reason: the slope is fixed at 0.2}

leaky_relu: tf.leakyRelu(x, slope)
log_sigmoid: tf.logSigmoid(x)
prelu: tf.prelu(x, tf.reshape(w, [-1] + [1] * (x.rank - 2)))
relu: tf.relu(x)
selu: tf.selu(x)
sigmoid: tf.sigmoid(x)
silu: 'tf.layers.activation({"activation": "swish"}).apply(x)'

softmax:
  forward: tf.softmax(x, axis)
  unsupported:
    - {reason: it takes only the last axis, error: along a non-last dimension is not yet supported}

softplus:
  forward: tf.softplus(x)
  unsupported:
    - {when: beta != 1, reason: tf.softplus has no beta}

tanh: tf.tanh(x)
