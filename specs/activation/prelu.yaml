op: prelu
summary: x where it is positive, and w x elsewhere, with a learned slope for each channel of axis 1 or one for all.
params:
  shared: [false, true]
  shape: [[3, 67], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
  w: {shape: "[1 if shared else shape[1]]"}
reference: np.where(x > 0, x, np.reshape(w, [-1] + [1] * (x.ndim - 2)) * x)
bindings:
  torch: F.prelu(x, w)
  keras: |
    layer = keras.layers.PReLU(shared_axes=list(range(1 if shared else 2, x.ndim)))
    return call_layer(layer, [tf.reshape(w, [-1] + [1] * (x.ndim - 2))], x)
  jax: jax.nn.leaky_relu(x, w.reshape([-1] + [1] * (x.ndim - 2)))
  chainer: F.prelu(x, F.reshape(w, ()) if shared else w)
  nnabla: F.prelu(x, w)
invalid:
  channels_differ:
    inputs: {w: "w[1:]"}
