op: scalar_affine
summary: scale x + offset, for two Python numbers.
params:
  scale: [1.5, -0.3]
  offset: [-2.0, 0.7]
  shape: [[3, 67], [7], [2, 3, 4, 5]]
inputs:
  x: {shape: shape}
reference: scale * x + offset
bindings:
  torch: torch.add(x.new_tensor(offset), x, alpha=scale)
  tensorflow: &operators {forward: x * scale + offset, composed: true}
  keras: keras.layers.Rescaling(scale, offset)(x)
  jax: *operators
  chainer: *operators
  nnabla: *operators
