dense:
  forward: kernels.dense(x, w, b, activation)
  variants:
    buffers:
      buffers: true
      forward: on_buffers.dense(out, dict(x=x, w=w, b=b), activation)
      backward: on_buffers.dense(out, dict(x=x, w=w, b=b), activation, gy=gy)
      jvp: on_buffers.dense(out, dict(x=x, w=w, b=b), activation, tangents=tangents)

matmul: kernels.matmul(a, b, transpose_a, transpose_b)
