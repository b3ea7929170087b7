op: avg_pool2d
summary: The mean of each 2-D window of x.
params:
  kernel: [[2, 2], [3, 2]]
  stride: [[2, 2], [1, 1], [2, 3]]
  # same: ceil(size / stride) outputs, with an odd row or column of padding at the end.
  pad: [[0, 0], [1, 1], same]
  # As in max_pool2d. Where the last two differ, cover_all has a window with no element, and so no mean.
  rounding: [floor, ceil, cover_all]
  # Whether padding counts as zeros. What a window overhangs beyond the padding never counts.
  count_pad: [true, false]
  data_format: [NCHW, NHWC]
blocks:
  sizes:
    - {batch: 2, channels: 3, size: [5, 8]}
    - {channels: 2, size: [6, 7]}
let:
  sides: ref.padding(size, kernel, stride, pad)
  overhangs: sides != ref.padding(size, kernel, stride, pad, 1, rounding)
  even: all(before == after for before, after in sides)
where:
  - pad != "same" or rounding == "floor"
  - pad == "same" or all(p < k <= n + 2 * p for n, p, k in zip(size, pad, kernel))
  - rounding != "cover_all" or ref.padding(size, kernel, stride, pad, 1, rounding) == ref.padding(size, kernel, stride, pad, 1, "ceil")
inputs:
  x: {shape: '[batch, channels, *size] if data_format == "NCHW" else [batch, *size, channels]'}
reference: |
  x = x if data_format == "NCHW" else np.transpose(x, (0, 3, 1, 2))
  padding = ref.padding(x.shape[2:], kernel, stride, pad)
  overhang = np.array(ref.padding(x.shape[2:], kernel, stride, pad, 1, rounding)) - padding
  sums = lambda t: np.sum(ref.windows(np.pad(t, [[0, 0], [0, 0], *overhang]), kernel, stride), axis=(4, 5))
  counted = np.pad(np.ones((1, 1, *x.shape[2:])), [[0, 0], [0, 0], *padding], constant_values=float(count_pad))
  y = sums(np.pad(x, [[0, 0], [0, 0], *padding])) / sums(counted)
  return y if data_format == "NCHW" else np.transpose(y, (0, 2, 3, 1))
cases:
  - avg_pool2d/count_pad=false,pad=same/float32
  - avg_pool2d/count_pad=false,pad=[1,1]/float32
  - avg_pool2d/kernel=[3,2],pad=[1,1],rounding=ceil,size=[6,7]/float32
invalid:
  kernel_too_large:
    twin: {stride: [1, 1]}
    params: {kernel: [6, 2]}
  kernel_too_large_strided:
    twin: {size: [3, 3]}
    params: {kernel: [4, 4]}
  stride_zero:
    params: {stride: [0, 0]}
bindings:
  torch:
    forward: |
      x = x if data_format == "NCHW" else x.permute(0, 3, 1, 2)
      if even:
          y = F.avg_pool2d(x, kernel, stride, [p for p, _ in sides], rounding != "floor", count_pad)
      else:
          y = F.avg_pool2d(F.pad(x, sides[1] + sides[0]), kernel, stride)
      return y if data_format == "NCHW" else y.permute(0, 2, 3, 1)
    unsupported:
      - &uneven {when: not even and not count_pad, reason: it pads both sides alike}
  tensorflow:
    forward: |
      x = x if data_format == "NHWC" else tf.transpose(x, (0, 2, 3, 1))
      if pad == "same" and not count_pad:
          y = tf.nn.avg_pool2d(x, kernel, stride, "SAME")
      else:
          y = tf.nn.avg_pool2d(tf.pad(x, [[0, 0], *sides, [0, 0]]), kernel, stride, "VALID")
      return y if data_format == "NHWC" else tf.transpose(y, (0, 3, 1, 2))
    unsupported: &valid_or_same
      - &overhang {when: overhangs, reason: its windows cannot overhang the padding}
      - {when: pad != "same" and any(pad) and not count_pad, reason: it has no explicit padding}
  keras:
    forward: |
      order = "channels_first" if data_format == "NCHW" else "channels_last"
      if pad == "same" and not count_pad:
          return keras.layers.AveragePooling2D(kernel, stride, "same", order)(x)
      return keras.layers.AveragePooling2D(kernel, stride, "valid", order)(keras.layers.ZeroPadding2D(sides, order)(x))
    unsupported: *valid_or_same
  jax:
    forward: |
      whole = lambda pair, rest: (rest, rest, *pair) if data_format == "NCHW" else (rest, *pair, rest)
      padding = whole(sides, (0, 0))
      sums = lambda t: jax.lax.reduce_window(t, 0.0, jax.lax.add, whole(kernel, 1), whole(stride, 1), padding)
      return sums(x) / (kernel[0] * kernel[1] if count_pad else sums(jnp.ones_like(x)))
    composed: true
    unsupported: [*overhang]
  chainer:
    forward: |
      x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
      if not even:
          y = F.average_pooling_2d(F.pad(x, [[0, 0], [0, 0], *sides], "constant"), kernel, stride)
      elif count_pad:
          y = F.average_pooling_2d(x, kernel, stride, [p for p, _ in sides])
      else:
          y = F.average_pooling_nd(x, kernel, stride, [p for p, _ in sides], pad_value=None)
      return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
    unsupported: [*uneven, *overhang]
  nnabla:
    forward: |
      x = x if data_format == "NCHW" else F.transpose(x, (0, 3, 1, 2))
      if even:
          y = F.average_pooling(x, kernel, stride, pad=[p for p, _ in sides], including_pad=count_pad)
      else:
          y = F.average_pooling(F.pad(x, sides[0] + sides[1]), kernel, stride)
      return y if data_format == "NCHW" else F.transpose(y, (0, 2, 3, 1))
    unsupported: [*uneven, *overhang]
