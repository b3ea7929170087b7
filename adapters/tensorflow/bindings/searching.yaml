nonzero:
  forward: tf.where(x)
  unsupported:
    - {dtypes: float16, error: No WhereOp available, reason: no kernel for this dtype}
searchsorted: tf.reshape(tf.searchsorted(x, tf.reshape(values, [-1]), side), values.shape)

unique:
  forward: |
    values, places, counts = tf.unique_with_counts(tf.reshape(x, [-1]))
    # They come in the order of their first occurrence.
    order = np.argsort(values.numpy())
    return tf.constant(values.numpy()[order]), tf.reshape(np.argsort(order)[places.numpy()], x.shape), tf.gather(counts, order)
  composed: true

non_max_suppression: tf.raw_ops.NonMaxSuppressionV3(boxes=boxes, scores=scores, max_output_size=most, iou_threshold=threshold, score_threshold=-1.0)
