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

depth_to_space:
  forward: tf.transpose(tf.nn.depth_to_space(tf.transpose(x, (0, 2, 3, 1)), block), (0, 3, 1, 2))
  unsupported:
    - {when: mode == "CRD" or block < 2, reason: "it has only DCR, with blocks of 2 or more"}

space_to_depth:
  forward: tf.transpose(tf.nn.space_to_depth(tf.transpose(x, (0, 2, 3, 1)), block), (0, 3, 1, 2))
  unsupported:
    - {when: mode == "CRD" or block < 2, reason: "it has only DCR, with blocks of 2 or more"}

center_crop_pad: tf.image.resize_with_crop_or_pad(x, *size)
