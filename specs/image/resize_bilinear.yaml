op: resize_bilinear
summary: Resizes NCHW images by linear interpolation along each axis, without antialiasing.
params:
  # What coincides in the two images: the centres of the corner pixels, or else the outer edges.
  align_corners: [false, true]
  output_size: [[7, 9], [8, 3]]
  shape: [[2, 3, 4, 5], [1, 2, 9, 6]]
inputs:
  x: {shape: shape}
reference: |
  for axis, m in zip((2, 3), output_size):
      n, i = x.shape[axis], np.arange(m)
      at = np.clip(i * (n - 1) / max(m - 1, 1) if align_corners else (i + 0.5) * n / m - 0.5, 0, n - 1)
      below = np.floor(at).astype(int)
      first = np.take(x, below, axis)
      rise, along = np.take(x, np.minimum(below + 1, n - 1), axis) - first, [m] + [1] * (3 - axis)
      # (at - below) rise, multiplied out so that it rounds at the size of `at`, as a kernel's coordinate does.
      x = first + (at.reshape(along) * rise - below.reshape(along) * rise)
  return x
bindings:
  torch: F.interpolate(x, output_size, mode="bilinear", align_corners=align_corners)
  tensorflow:
    forward: |
      resize = tf.compat.v1.image.resize if align_corners else tf.image.resize
      options = {"align_corners": True} if align_corners else {}
      return tf.transpose(resize(tf.transpose(x, [0, 2, 3, 1]), output_size, **options), [0, 3, 1, 2])
    unsupported:
      - {dtypes: [float64, float16, bfloat16], reason: bilinear resizing is documented to return float32}
  keras:
    forward: keras.layers.Resizing(*output_size, data_format="channels_first")(x)
    unsupported:
      - {when: align_corners, reason: Resizing has no align_corners}
  jax:
    forward: jax.image.resize(x, (*x.shape[:2], *output_size), "bilinear", antialias=False)
    unsupported:
      - {when: align_corners, reason: jax.image.resize has no align_corners}
  chainer:
    forward: F.resize_images(x, output_size, align_corners=align_corners)
    unsupported:
      - {dtypes: [float64, float16], error: "Expect: x.dtype ==", reason: resize_images takes float32 only}
  nnabla: F.interpolate(x, output_size=output_size, align_corners=align_corners, half_pixel=not align_corners)
