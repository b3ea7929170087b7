grid_sample:
  forward: F.spatial_transformer_sampler(x, F.transpose(grid, (0, 3, 1, 2)))
  unsupported:
    - when: (mode, padding, align_corners) != ("bilinear", "zeros", True)
      reason: the sampler is bilinear, with aligned corners and zeros outside
    - {checks: [double_backward], error: cannot twice-differentiate, reason: the sampler has no second derivative}

pixel_shuffle: F.depth2space(x[:, block_major], factor)

resize_bilinear:
  forward: F.resize_images(x, output_size, align_corners=align_corners)
  unsupported:
    - {dtypes: [float64, float16], error: "Expect: x.dtype ==", reason: resize_images takes float32 only}

resize_nearest:
  forward: F.resize_images(x, output_size, mode="nearest")
  unsupported:
    - {when: half_pixel, reason: the nearest mode always samples at pixel corners}
    - {dtypes: [float64, float16], error: "Expect: x.dtype ==", reason: resize_images takes float32 only}
