pixel_shuffle: {forward: 'x.rearrange("n (c u v) h w -> n c (h u) (w v)", u=factor, v=factor)', composed: true}
resize_bilinear: x.interpolate(output_size, "linear", align_corners)
resize_nearest: x.interpolate(output_size, "nearest-exact" if half_pixel else "nearest")
