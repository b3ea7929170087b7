col2im:
  forward: |
    layouts = (data_format, "OIHW", data_format)
    im2col = lambda image: jax.lax.conv_general_dilated_patches(image, kernel, stride, sides, None, dilation, layouts)
    planes = x.shape[data_format.index("C")] // (kernel[0] * kernel[1])
    shape = (len(x), planes, *size) if data_format == "NCHW" else (len(x), *size, planes)
    return jax.vjp(im2col, jnp.zeros(shape, x.dtype))[1](x)[0]
  composed: true

conv1d: |
  y = jax.lax.conv_general_dilated(x, w, [stride], [(pad, pad)], None, [dilation], None, groups)
  return y if b is None else y + b[:, None]

conv2d: |
  y = jax.lax.conv_general_dilated(
      x, w, stride, "SAME" if pad == "same" else sides, None, dilation, (data_format, "OIHW", data_format), groups
  )
  return y if b is None else y + (b[:, None, None] if data_format == "NCHW" else b)

conv3d: |
  y = jax.lax.conv_general_dilated(x, w, stride, list(zip(pad, pad)), None, dilation, None, groups)
  return y if b is None else y + b[:, None, None, None]

conv_transpose1d:
  forward: |
    reach = dilation * (w.shape[2] - 1) - pad
    padding = [(reach, reach + output_padding)]
    y = jax.lax.conv_transpose(x, w, [stride], padding, [dilation], ("NCW", "OIW", "NCW"), transpose_kernel=True)
    return y if b is None else y + b[:, None]
  unsupported:
    - {when: groups != 1, reason: lax.conv_transpose has no groups}

conv_transpose2d:
  forward: |
    axes = zip(dilation, w.shape[2:], pad, output_padding)
    padding = [(d * (k - 1) - p, d * (k - 1) - p + extra) for d, k, p, extra in axes]
    y = jax.lax.conv_transpose(x, w, stride, padding, dilation, ("NCHW", "OIHW", "NCHW"), transpose_kernel=True)
    return y if b is None else y + b[:, None, None]
  unsupported:
    - {when: groups != 1, reason: lax.conv_transpose has no groups}

depthwise_conv2d: |
  filters = w.reshape(-1, 1, *w.shape[2:])
  y = jax.lax.conv_general_dilated(
      x, filters, stride, list(zip(pad, pad)), None, dilation, (data_format, "OIHW", data_format), len(w)
  )
  return y if b is None else y + (b[:, None, None] if data_format == "NCHW" else b)

im2col: jax.lax.conv_general_dilated_patches(x, kernel, stride, sides, None, dilation, (data_format, "OIHW", data_format))

local_conv2d: |
  filters = jnp.moveaxis(w.reshape(*w.shape[:3], -1), 3, 1)
  y = jax.lax.conv_general_dilated_local(x, filters, stride, "VALID", w.shape[4:])
  return y if b is None else y + b
