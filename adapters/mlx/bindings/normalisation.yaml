batch_norm: |
  layer = nn.BatchNorm(x.shape[axis], eps, affine=affine, track_running_stats=not training).train(training)
  layer.update({"weight": w, "bias": b} if affine else {})
  layer.update({} if training else {"running_mean": mean, "running_var": var})
  return mx.moveaxis(layer(mx.moveaxis(x, axis, -1)), -1, axis)

group_norm: |
  layer = nn.GroupNorm(groups, x.shape[axis], eps, affine, pytorch_compatible=True)
  layer.update({"weight": w, "bias": b} if affine else {})
  return mx.moveaxis(layer(mx.moveaxis(x, axis, -1)), -1, axis)

layer_norm: |
  w, b = (w.flatten(), b.flatten()) if affine else (None, None)
  return mx.fast.layer_norm(x.flatten(axis), w, b, eps).reshape(x.shape)

rms_norm: mx.fast.rms_norm(x.flatten(axis), w.flatten() if affine else None, eps).reshape(x.shape)
