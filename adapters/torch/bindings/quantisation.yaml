quantize_linear:
  forward: |
    kind = torch.qint8 if to == "int8" else torch.quint8
    if per_channel:
        return torch.quantize_per_channel(x, scale, zero.long(), 1, kind).int_repr()
    return torch.quantize_per_tensor(x, scale, zero.long(), kind).int_repr()
  unsupported:
    - {variant: [vmap, vmap_first], error: Only per-tensor quantization, reason: a batch of quantised tensors has one scale}

dequantize_linear:
  forward: |
    if per_channel:
        return torch._make_per_channel_quantized_tensor(x, scale.double(), zero.long(), 1).dequantize()
    return torch._make_per_tensor_quantized_tensor(x, scale.item(), zero.item()).dequantize()
  unsupported:
    - {variant: [vmap, vmap_first], error: "calling .item|Only per-tensor quantization", reason: a batch of quantised tensors has one scale}

dynamic_quantize_linear:
  forward: |
    scale = (x.max().clamp(min=0) - x.min().clamp(max=0)) / 255
    scale = torch.where(scale > 0, scale, 1)
    zero = (-x.min().clamp(max=0) / scale).round()
    return ((x / scale).round() + zero).clamp(0, 255).to(torch.uint8), scale, zero.to(torch.uint8)
  composed: true

matmul_integer:
  forward: (a.int() - a_zero) @ (b.int() - b_zero)
  composed: true

dequantize_packed:
  forward: |
    codes = x[:, 2:]
    whole = torch.cat([codes & 15, codes >> 4], 1).float() - 8 if format == "q4_0" else codes.to(torch.int8)
    return x[:, :2].clone(memory_format=torch.contiguous_format).view(torch.float16).float() * whole
  composed: true

block_quantize:
  forward: |
    tiles = x.float().unflatten(1, (-1, block[1])).unflatten(0, (-1, block[0]))
    scale = tiles.abs().amax((1, 3), keepdim=True).clamp(min=eps) / top
    values = (tiles / scale).clamp(-top, top).reshape(x.shape)
    return (values.round() if to == "int8" else values).to(getattr(torch, to)), scale[:, 0, :, 0]
  composed: true
  computes_in: float32

block_dequantize:
  forward: (x.float() * scale.repeat_interleave(block[0], 0).repeat_interleave(block[1], 1)).to(like.dtype)
  composed: true

scaled_matmul:
  forward: torch._scaled_mm(a.contiguous(), b.contiguous().T, scale_a, scale_b.T, out_dtype=like.dtype)
  unsupported:
    - {when: scaling != "tensor", reason: the CPU kernel takes one scale for each matrix}
