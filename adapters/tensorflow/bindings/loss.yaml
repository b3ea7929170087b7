binary_cross_entropy_with_logits: |
  if pos_weight == 1:
      loss = tf.nn.sigmoid_cross_entropy_with_logits(target, x)
  else:
      loss = tf.nn.weighted_cross_entropy_with_logits(target, x, pos_weight)
  return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)

cross_entropy:
  forward: |
    loss = tf.nn.sparse_softmax_cross_entropy_with_logits(target, x)
    return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)
  unsupported:
    - {when: ignore_index is not None or label_smoothing > 0, reason: it has no ignore_index or label smoothing}

huber_loss:
  forward: |
    mode = {"none": "none", "sum": "weighted_sum", "mean": "weighted_sum_over_batch_size"}[reduction]
    return tf.compat.v1.losses.huber_loss(target, x, delta=delta, loss_collection=None, reduction=mode)
  unsupported:
    - {dtypes: [float64, float16, bfloat16], reason: it casts its inputs to float32}

mse_loss: |
  loss = tf.math.squared_difference(x, target)
  return loss if reduction == "none" else getattr(tf, f"reduce_{reduction}")(loss)
