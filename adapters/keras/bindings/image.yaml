pixel_shuffle:
  forward: |
    y = keras.ops.depth_to_space(keras.ops.transpose(keras.ops.take(x, block_major, axis=1), (0, 2, 3, 1)), factor)
    return keras.ops.transpose(y, (0, 3, 1, 2))
  unsupported: &too_old
    - {error: has no attribute 'depth_to_space', reason: this Keras is older than the op}
  variants:
    channels_first:
      forward: keras.ops.depth_to_space(keras.ops.take(x, block_major, axis=1), factor, "channels_first")
      unsupported: *too_old

resize_bilinear:
  forward: keras.layers.Resizing(*output_size, data_format="channels_first")(x)
  unsupported:
    - {when: align_corners, reason: Resizing has no align_corners}

resize_nearest:
  forward: keras.layers.Resizing(*output_size, "nearest", data_format="channels_first")(x)
  unsupported:
    - {when: not half_pixel, reason: Resizing always samples at pixel centres}
