grid_sample: F.grid_sample(x, grid, mode, padding, align_corners)
pixel_shuffle: F.pixel_shuffle(x, factor)
resize_bilinear: F.interpolate(x, output_size, mode="bilinear", align_corners=align_corners)
resize_nearest: F.interpolate(x, output_size, mode="nearest-exact" if half_pixel else "nearest")
