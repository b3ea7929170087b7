op: axiswise_bias
summary: x plus a vector b that lies along one axis.
params:
  axis: [1, 0, -1]
  shape: [[2, 3, 4, 5], [3, 67], [4, 4, 4]]
let:
  along: "[-1 if i == axis % len(shape) else 1 for i in range(len(shape))]"
inputs:
  x: {shape: shape}
  b: {shape: ["shape[axis]"]}
reference: np.moveaxis(np.moveaxis(x, axis, -1) + b, -1, axis)
invalid:
  length_differs:
    inputs: {b: "b[1:]"}
bindings:
  torch: x + b.reshape(along)
  tensorflow:
    forward: x + tf.reshape(b, along)
    variants:
      bias_add:
        forward: tf.nn.bias_add(x, b, "NC..." if axis == 1 else "N...C")
        when: axis in (1, -1)
  keras: keras.ops.add(x, keras.ops.reshape(b, along))
  jax: x + b.reshape(along)
  chainer: F.bias(x, b, axis % x.ndim)
  nnabla: x + F.reshape(b, along, inplace=False)
