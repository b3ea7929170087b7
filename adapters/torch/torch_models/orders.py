"""Where an op may choose the order of its results, all its choices are made to look alike."""

from __future__ import annotations

from typing import Any, Sequence

import torch
from torch_tracer.calls import Call

_RANKING = {"sort", "topk", "kthvalue", "median", "nanmedian", "mode"}


def in_one_order(call: Call, outputs: Sequence[Any], is_kernel: bool) -> Sequence[Any]:
    if call.name not in _RANKING or len(outputs) != 2 or not outputs[0].ndim:
        return outputs
    (values, indices), arguments = outputs, call.arguments
    x, axis = arguments["self"], arguments["dim"]
    if is_kernel and not arguments.get("sorted", True):
        order = values.detach().cpu().argsort(axis, descending=arguments["largest"]).to(values.device)
        values, indices = values.gather(axis, order), indices.gather(axis, order)
    # Of equal integers any may come first, so an index stands for its element. The oracle finds floats' ties.
    if not x.is_floating_point() and not arguments.get("stable"):
        at = indices if indices.ndim == x.ndim else indices.unsqueeze(axis)
        indices = x.cpu().gather(axis, at.cpu()).to(indices.device, torch.int64).reshape(indices.shape)
    return [values, indices]
