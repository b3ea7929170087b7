grid_sample:
  forward: |
    outside = {"zeros": "zero", "border": "repeat", "reflection": "reflect"}[padding]
    return F.warp_by_grid(x, grid, "linear" if mode == "bilinear" else mode, outside, align_corners)
  unsupported:
    - {error: Backward wrt the grid is not supported, reason: the nearest mode has no gradient in the grid}

resize_bilinear: F.interpolate(x, output_size=output_size, align_corners=align_corners, half_pixel=not align_corners)
resize_nearest: F.interpolate(x, output_size=output_size, mode="nearest", half_pixel_for_nn=half_pixel)
affine_grid: F.affine_grid(theta, size, align_corners)
