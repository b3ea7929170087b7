scaled_dot_product_attention: |
  swap = lambda t: keras.ops.swapaxes(t, 1, 2)
  return swap(keras.ops.dot_product_attention(swap(q), swap(k), swap(v), bias, mask, scale, masking == "causal"))
