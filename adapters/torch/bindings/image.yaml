grid_sample: F.grid_sample(x, grid, mode, padding, align_corners)
pixel_shuffle: F.pixel_shuffle(x, factor)
resize_bilinear: F.interpolate(x, output_size, mode="bilinear", align_corners=align_corners)
resize_nearest: F.interpolate(x, output_size, mode="nearest-exact" if half_pixel else "nearest")

depth_to_space:
  forward: F.pixel_shuffle(x, block)
  unsupported:
    - {when: mode == "DCR", reason: it has only CRD}

space_to_depth:
  forward: F.pixel_unshuffle(x, block)
  unsupported:
    - {when: mode == "DCR", reason: it has only CRD}

affine_grid: F.affine_grid(theta, [len(theta), 1, *size], align_corners)

roi_max_pool:
  forward: |
    crops = (x[image, :, top : bottom + 1, left : right + 1] for image, left, top, right, bottom in boxes.tolist())
    return torch.stack([F.adaptive_max_pool2d(crop, output_size) for crop in crops])
  composed: true
