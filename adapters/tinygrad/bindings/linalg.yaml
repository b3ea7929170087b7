dense:
  forward: |
    y = x.linear(w, b)
    return y if activation == "linear" else getattr(y, activation)()
  composed: activation != "linear"

einsum: Tensor.einsum(equation, *(t for t in (a, b, c) if t is not None))
matmul: (a.transpose(-1, -2) if transpose_a else a) @ (b.transpose(-1, -2) if transpose_b else b)
