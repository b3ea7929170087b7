dense: |
  settings = {"units": w.shape[1], "activation": activation, "useBias": b is not None, "kernelInitializer": "zeros"}
  return call_layer(tf.layers.dense(settings), [w, b], x)

einsum:
  forward: tf.einsum(equation, *(t for t in (a, b, c) if t is not None))
  unsupported:
    - reason: it takes two operands at most, needs an arrow, and has no ellipsis or repeated letter
      error: not supported yet|not implemented yet|without an arrow are not supported

matmul: tf.matMul(a, b, transpose_a, transpose_b)
