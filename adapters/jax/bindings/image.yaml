resize_bilinear:
  forward: jax.image.resize(x, (*x.shape[:2], *output_size), "bilinear", antialias=False)
  unsupported:
    - {when: align_corners, reason: jax.image.resize has no align_corners}

resize_nearest:
  forward: jax.image.resize(x, (*x.shape[:2], *output_size), "nearest")
  unsupported:
    - {when: not half_pixel, reason: jax.image.resize always samples at pixel centres}
