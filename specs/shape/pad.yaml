op: pad
summary: Extends the last two axes with a constant, a mirror image without the edge, the edge, or the opposite side.
params:
  # [before, after] for each of the two axes.
  pad: [[[1, 2], [3, 0]], [[0, 0], [2, 2]]]
  shape: [[2, 3, 4, 5], [2, 3, 17]]
blocks:
  filling:
    - {mode: constant, value: 0.0}
    - {value: -1.5}
    - {mode: reflect}
    - {mode: edge}
    - {mode: wrap}
let:
  widths: "[[0, 0]] * (len(shape) - 2) + pad"
where:
  - mode in ("constant", "edge") or all(max(sides) < n for sides, n in zip(pad, shape[-2:]))
inputs:
  x: {shape: shape}
reference: np.pad(x, [[0, 0]] * (x.ndim - 2) + pad, mode, constant_values=value)
bindings:
  torch: |
    name = {"edge": "replicate", "wrap": "circular"}.get(mode, mode)
    return F.pad(x, [*pad[1], *pad[0]], name, value)
  tensorflow:
    forward: tf.pad(x, widths, mode, value)
    unsupported: &three_modes
      - {when: 'mode in ("edge", "wrap")', error: Unknown padding mode|Value of argument `mode`, reason: "tf.pad's modes are constant, reflect and symmetric"}
  keras:
    forward: keras.ops.pad(x, widths, mode, value if mode == "constant" else None)
    unsupported: *three_modes
    variants:
      layer:
        forward: keras.layers.ZeroPadding2D(pad, "channels_first")(x)
        when: mode == "constant" and value == 0 and len(shape) == 4
  jax: jnp.pad(x, widths, constant_values=value) if mode == "constant" else jnp.pad(x, widths, mode)
  chainer: F.pad(x, widths, mode, constant_values=value) if mode == "constant" else F.pad(x, widths, mode)
  nnabla:
    forward: F.pad(x, [*pad[0], *pad[1]], "repeat" if mode == "edge" else mode, value)
    unsupported:
      - {when: mode == "wrap", reason: "F.pad's modes are constant, reflect and repeat"}
