binary_cross_entropy_with_logits:
  forward: tf.losses.sigmoidCrossEntropy(target, x, None, 0, getattr(tf.Reduction, reduction.upper()))
  unsupported:
    - {when: pos_weight != 1, reason: it has no pos_weight}

cross_entropy:
  forward: |
    labels = tf.cast(tf.oneHot(target, x.shape[1]), "float32")
    return tf.losses.softmaxCrossEntropy(labels, x, None, label_smoothing, getattr(tf.Reduction, reduction.upper()))
  unsupported:
    - {when: ignore_index is not None, reason: it has no ignore_index}
    - {checks: [invalid], reason: "it takes one-hot labels, so no class can be too large"}

huber_loss: tf.losses.huberLoss(target, x, None, delta, getattr(tf.Reduction, reduction.upper()))
mse_loss: tf.losses.meanSquaredError(target, x, None, getattr(tf.Reduction, reduction.upper()))
