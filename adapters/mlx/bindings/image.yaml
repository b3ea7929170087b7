resize_bilinear:
  forward: |
    # It takes factors, and truncates their product with the size.
    factors = [m / n if int(m / n * n) == m else np.nextafter(m / n, np.inf) for m, n in zip(output_size, x.shape[2:])]
    return mx.moveaxis(nn.Upsample(factors, "linear", align_corners)(mx.moveaxis(x, 1, -1)), -1, 1)
