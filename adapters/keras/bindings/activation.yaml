celu: keras.activations.celu(x, alpha)
clipped_relu: keras.layers.ReLU(max_value)(x)
elu: keras.layers.ELU(alpha)(x)
gelu: keras.activations.gelu(x, approximate)
glu: keras.activations.glu(x, axis)

hard_sigmoid:
  forward: keras.layers.Activation("hard_sigmoid")(x)
  unsupported:
    - {when: slope != 1 / 6, reason: the slope is fixed at 1/6}

hardswish: keras.layers.Activation("hard_silu")(x)
leaky_relu: keras.layers.LeakyReLU(slope)(x)
log_sigmoid: keras.layers.Activation("log_sigmoid")(x)

prelu: |
  layer = keras.layers.PReLU(shared_axes=list(range(1 if shared else 2, x.ndim)))
  return call_layer(layer, [keras.ops.reshape(w, [-1] + [1] * (x.ndim - 2))], x)

relu: keras.layers.ReLU()(x)
selu: keras.layers.Activation("selu")(x)
sigmoid: keras.layers.Activation("sigmoid")(x)
silu: keras.layers.Activation("silu")(x)
softmax: keras.layers.Softmax(axis)(x)

softplus:
  forward: keras.layers.Activation("softplus")(x)
  unsupported:
    - {when: beta != 1, reason: Keras's softplus has no beta}

tanh: keras.layers.Activation("tanh")(x)
mish: keras.activations.mish(x)
softsign: keras.ops.softsign(x)

hardtanh:
  forward: keras.ops.hard_tanh(x)
  unsupported:
    - {when: "(low, high) != (-1, 1)", reason: its ends are fixed}

thresholded_relu: keras.ops.threshold(x, threshold, 0.0)
shrink: (keras.ops.soft_shrink if soft else keras.ops.hard_shrink)(x, threshold)
