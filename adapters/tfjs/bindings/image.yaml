pixel_shuffle: |
  x = tf.transpose(tf.gather(x, block_major, 1), [0, 2, 3, 1])
  return tf.transpose(tf.depthToSpace(x, factor), [0, 3, 1, 2])

resize_bilinear: |
  y = tf.image.resizeBilinear(tf.transpose(x, [0, 2, 3, 1]), output_size, align_corners, not align_corners)
  return tf.transpose(y, [0, 3, 1, 2])

resize_nearest: |
  y = tf.image.resizeNearestNeighbor(tf.transpose(x, [0, 2, 3, 1]), output_size, False, half_pixel)
  return tf.transpose(y, [0, 3, 1, 2])
