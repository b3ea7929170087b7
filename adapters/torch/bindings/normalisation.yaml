batch_norm: F.batch_norm(x.movedim(axis, 1), mean, var, w, b, training, eps=eps).movedim(1, axis)
group_norm: F.group_norm(x.movedim(axis, 1), groups, w, b, eps).movedim(1, axis)
layer_norm: F.layer_norm(x, x.shape[axis:], w, b, eps)
local_response_norm: F.local_response_norm(x, n, alpha * n, beta, k)
rms_norm: {forward: "F.rms_norm(x, x.shape[axis:], w, eps)", mixed: true}
instance_norm: F.instance_norm(x, weight=w, bias=b, eps=eps)

standardize:
  forward: |
    dtype = x.dtype
    x = x.to(torch.promote_types(dtype, torch.float32))
    var, mean = torch.var_mean(x, axes, correction=0, keepdim=True)
    y = (x - mean) * torch.rsqrt(var + eps)
    return y.to(dtype)
  composed: true

normalize: F.normalize(x, p, axis, eps)
