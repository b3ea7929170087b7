embedding: kernels.embedding(w, indices)
get_item: kernels.get_item(x, key)
