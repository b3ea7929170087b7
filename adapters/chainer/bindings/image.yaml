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

depth_to_space:
  forward: F.depth2space(x, block)
  unsupported:
    - {when: mode == "CRD", reason: it has only DCR}

space_to_depth:
  forward: F.space2depth(x, block)
  unsupported:
    - {when: mode == "CRD", reason: it has only DCR}

affine_grid:
  forward: F.transpose(F.spatial_transformer_grid(theta, tuple(size)), (0, 2, 3, 1))
  unsupported:
    - {checks: [double_backward], error: cannot twice-differentiate, reason: it has no second derivative}
    - {when: not align_corners, reason: it always aligns the corners}

roi_align:
  forward: F.roi_average_align_2d(x, boxes.array[:, [1, 0, 3, 2]] - 0.5, images, tuple(output_size), 1.0, samples)
  unsupported:
    - {checks: [double_backward], error: cannot twice-differentiate, reason: it has no second derivative}
    - {dtypes: float64, reason: it takes only float32}

roi_max_pool:
  forward: F.roi_pooling_2d(x, boxes.astype(x.dtype), *output_size, 1.0)
  unsupported:
    - {checks: [double_backward], error: NotImplementedError, reason: it has no second derivative}

deformable_conv2d:
  forward: F.deformable_convolution_2d_sampler(x, F.concat([offset[:, 1::2], offset[:, ::2]]), w, None, 1, tuple(pad))
  unsupported:
    - {checks: [double_backward], error: cannot twice-differentiate, reason: it has no second derivative}
    - {when: modulated, reason: it has no mask}
