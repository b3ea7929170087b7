"""What some ops compute, where no lowering rule says so. Each form takes the op's arguments by name."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np
import torch
import torch.nn.functional as F

from opconform.lowering.refusals import missing_rule


def _arange(end: Any, start: Any = 0, step: Any = 1, **_: Any) -> Any:
    return start + step * np.arange(max(int(np.ceil((end - start) / step)), 0))


# In NumPy. They read no tensor's values, so the tracer would take them from the kernel under test.
FACTORIES: dict[str, Callable[..., Any]] = {
    "arange": _arange,
    "eye": lambda n, m=None, **_: np.eye(n, m),
    "full": lambda size, fill_value, **_: np.full(size, fill_value),
    "full_like": lambda self, fill_value, **_: np.full(self.shape, fill_value),
    "linspace": lambda start, end, steps, **_: np.linspace(float(start), float(end), steps),
    "new_full": lambda size, fill_value, **_: np.full(size, fill_value),
    "new_ones": lambda size, **_: np.ones(size),
    "new_zeros": lambda size, **_: np.zeros(size),
    "ones": lambda size, **_: np.ones(size),
    "ones_like": lambda self, **_: np.ones(self.shape),
    "scalar_tensor": lambda s, **_: np.array(s),
    "zeros": lambda size, **_: np.zeros(size),
    "zeros_like": lambda self, **_: np.zeros(self.shape),
}


def _attention(
    query: Any, key: Any, value: Any, attn_mask: Any, is_causal: bool, scale: Any, **_: Any
) -> Any:
    has_groups = query.shape[1] != key.shape[1]
    return F.scaled_dot_product_attention(
        query, key, value, attn_mask, is_causal=is_causal, scale=scale, enable_gqa=has_groups
    )


def _lstm(hx_: Any, cx_: Any, reverse: bool, has_biases: bool, **rest: Any) -> Any:
    x = rest["input"].flip(0) if reverse else rest["input"]
    weights = [rest[f"weight{index}"] for index in range(4 if has_biases else 2)]
    y, h, c = torch.lstm(x, (hx_[None], cx_[None]), weights, has_biases, 1, 0.0, True, False, False)
    return y.flip(0) if reverse else y, h[0], c[0]


# In PyTorch's public functions. Only the CPU has these ops, and another device would be given the form.
OF_THE_CPU: dict[str, Callable[..., Any]] = {
    "_scaled_dot_product_flash_attention_for_cpu": _attention,
    "mkldnn_rnn_layer": _lstm,
}


def _heads(query: Any, key: Any, value: Any, num_head: int, mask: Any, mask_type: Any, **rest: Any) -> Any:
    weights, biases = rest["qkv_weight"].chunk(3), rest["qkv_bias"].chunk(3)
    q, k, v = (
        F.linear(*operands).unflatten(-1, (num_head, -1)).transpose(1, 2)
        for operands in zip((query, key, value), weights, biases)
    )
    scores = q @ k.mT / q.shape[-1] ** 0.5
    if mask is not None:
        # Type 1 masks the keys of each sequence.
        mask = mask[:, None, None] if mask_type == 1 else mask
        scores = scores + mask if mask.is_floating_point() else scores.masked_fill(mask, -torch.inf)
    shares = scores.softmax(-1)
    y = F.linear((shares @ v).transpose(1, 2).flatten(2), rest["proj_weight"], rest["proj_bias"])
    return y, shares.mean(1) if rest.get("average_attn_weights") else shares


def _encoder_layer(
    src: Any, num_heads: int, use_gelu: bool, norm_first: bool, eps: float, **rest: Any
) -> Any:
    def attended(x: Any) -> Any:
        return _heads(x, x, x, num_heads, **rest)[0]

    def fed_forward(x: Any) -> Any:
        hidden = F.linear(x, rest["ffn_weight_1"], rest["ffn_bias_1"])
        return F.linear(
            F.gelu(hidden) if use_gelu else F.relu(hidden), rest["ffn_weight_2"], rest["ffn_bias_2"]
        )

    for number, block in enumerate((attended, fed_forward), 1):
        norm = src.shape[-1:], rest[f"norm_weight_{number}"], rest[f"norm_bias_{number}"], eps
        src = src + block(F.layer_norm(src, *norm)) if norm_first else F.layer_norm(src + block(src), *norm)
    return src


def _grouped_product(self: Any, mat2: Any, offs: Any, bias: Any, **_: Any) -> Any:
    """As a mixture of experts calls it: each run of rows has a matrix of its own."""
    if (self.ndim, mat2.ndim) != (2, 3) or bias is not None or offs.tolist()[-1] != len(self):
        raise missing_rule("this form of aten._grouped_mm")
    ends = offs.tolist()
    return torch.cat([self[start:end] @ matrix for start, end, matrix in zip([0, *ends], ends, mat2)])


FUSED: dict[str, Callable[..., Any]] = {
    "_grouped_mm": _grouped_product,
    "mkldnn_rnn_layer": _lstm,
    "_native_multi_head_attention": _heads,
    "_transformer_encoder_layer_fwd": _encoder_layer,
}
