pixel_shuffle: |
  x = tf.transpose(tf.gather(x, block_major, axis=1), [0, 2, 3, 1])
  return tf.transpose(tf.nn.depth_to_space(x, factor), [0, 3, 1, 2])

resize_bilinear:
  forward: |
    resize = tf.compat.v1.image.resize if align_corners else tf.image.resize
    options = {"align_corners": True} if align_corners else {}
    return tf.transpose(resize(tf.transpose(x, [0, 2, 3, 1]), output_size, **options), [0, 3, 1, 2])
  unsupported:
    - {dtypes: [float64, float16, bfloat16], reason: bilinear resizing is documented to return float32}

resize_nearest: |
  resize = tf.image.resize if half_pixel else tf.compat.v1.image.resize
  return tf.transpose(resize(tf.transpose(x, [0, 2, 3, 1]), output_size, "nearest"), [0, 3, 1, 2])
