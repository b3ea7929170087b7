op: resize_nearest
summary: Resizes NCHW images, taking for each output pixel the input pixel under its centre, or under its first corner.
params:
  half_pixel: [true, false]
  output_size: [[7, 9], [8, 3]]
  shape: [[2, 3, 4, 5], [1, 2, 9, 6]]
inputs:
  x: {shape: shape}
reference: |
  for axis, m in zip((2, 3), output_size):
      # floor((i + 1/2) n / m) or floor(i n / m), in integers.
      x = np.take(x, (2 * np.arange(m) + half_pixel) * x.shape[axis] // (2 * m), axis)
  return x
bindings:
  torch: F.interpolate(x, output_size, mode="nearest-exact" if half_pixel else "nearest")
  tensorflow: |
    resize = tf.image.resize if half_pixel else tf.compat.v1.image.resize
    return tf.transpose(resize(tf.transpose(x, [0, 2, 3, 1]), output_size, "nearest"), [0, 3, 1, 2])
  keras:
    forward: keras.layers.Resizing(*output_size, "nearest", data_format="channels_first")(x)
    unsupported:
      - {when: not half_pixel, reason: Resizing always samples at pixel centres}
  jax:
    forward: jax.image.resize(x, (*x.shape[:2], *output_size), "nearest")
    unsupported:
      - {when: not half_pixel, reason: jax.image.resize always samples at pixel centres}
  chainer:
    forward: F.resize_images(x, output_size, mode="nearest")
    unsupported:
      - {when: half_pixel, reason: the nearest mode always samples at pixel corners}
      - {dtypes: [float64, float16], error: "Expect: x.dtype ==", reason: resize_images takes float32 only}
  nnabla: F.interpolate(x, output_size=output_size, mode="nearest", half_pixel_for_nn=half_pixel)
