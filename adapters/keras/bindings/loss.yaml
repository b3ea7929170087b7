binary_cross_entropy_with_logits:
  # Keras's losses average over the last axis first.
  forward: keras.losses.BinaryCrossentropy(True, reduction=reduction, dtype=keras.ops.dtype(x))(target[..., None], x[..., None])
  unsupported:
    - {when: pos_weight != 1, reason: it has no pos_weight}

# As a loss, it is negated.
cosine_similarity: -keras.losses.CosineSimilarity(axis, "none", dtype=keras.ops.dtype(a))(a, b)

cross_entropy:
  forward: |
    smoothing = {"label_smoothing": label_smoothing} if label_smoothing else {}
    loss = keras.losses.SparseCategoricalCrossentropy(True, ignore_index, reduction, dtype=keras.ops.dtype(x), **smoothing)
    return loss(target, x)
  unsupported:
    - {error: unexpected keyword argument 'label_smoothing', reason: this Keras's sparse loss has no label smoothing}

# Keras's losses average over the last axis first.
huber_loss: keras.losses.Huber(delta, reduction, dtype=keras.ops.dtype(x))(target[..., None], x[..., None])

kl_divergence: keras.losses.KLDivergence("none", dtype=keras.ops.dtype(p))(p, q)

# Keras's losses average over the last axis first.
mse_loss: keras.losses.MeanSquaredError(reduction, dtype=keras.ops.dtype(x))(target[..., None], x[..., None])
