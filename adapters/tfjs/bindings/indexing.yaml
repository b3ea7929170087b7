embedding: |
  layer = tf.layers.embedding({"inputDim": w.shape[0], "outputDim": w.shape[1], "embeddingsInitializer": "zeros"})
  return call_layer(layer, [w], indices)

gather: tf.gather(x, indices, axis)

get_item:
  forward: |
    parts = [k if isinstance(k, slice) else slice(k, k + 1) if isinstance(k, int) else slice(0, 0) for k in key]
    mask = lambda holds: sum(1 << i for i, k in enumerate(key) if holds(k))
    return tf.stridedSlice(
        x, [s.start or 0 for s in parts], [s.stop or 0 for s in parts], [s.step or 1 for s in parts],
        mask(lambda k: isinstance(k, slice) and k.start is None), mask(lambda k: isinstance(k, slice) and k.stop is None),
        mask(lambda k: k is ...), mask(lambda k: k is None), mask(lambda k: isinstance(k, int)))
  unsupported:
    - {when: '"list" in index', reason: tf.stridedSlice takes no lists}
