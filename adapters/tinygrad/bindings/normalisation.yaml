batch_norm: |
  if not training:
      return x.batchnorm(w, b, mean, (var + eps).rsqrt(), axis % x.ndim)
  layer = nn.BatchNorm(x.shape[axis], eps, affine=False, track_running_stats=False)
  layer.weight, layer.bias = w, b
  return layer(x.transpose(1, axis)).transpose(1, axis)

group_norm: |
  layer = nn.GroupNorm(groups, x.shape[axis], eps, affine=False)
  layer.weight, layer.bias = w, b
  return layer(x.transpose(1, axis)).transpose(1, axis)

layer_norm: |
  layer = nn.LayerNorm(x.shape[axis:], eps, elementwise_affine=False)
  layer.weight, layer.bias = w, b
  return layer(x)

rms_norm: |
  rows = x.flatten(axis)
  layer = nn.RMSNorm(rows.shape[-1], eps, elementwise_affine=False)
  layer.weight = None if w is None else w.flatten()
  return layer(rows).reshape(x.shape)
