"""Traces a PyTorch function into a graph for opconform.lowering. It runs in the harness's own process."""

from __future__ import annotations

import warnings
from contextlib import contextmanager
from typing import Any, Callable, Iterator, Sequence

import torch

from opconform.lowering.aten import RULES
from opconform.lowering.graph import Graph
from opconform.lowering.refusals import ReferenceRaised, Refusal

from .recorder import Recorder

__all__ = ["NAMES", "RULES", "Tracer"]

# What a reference in a spec sees.
NAMES = {"torch": torch, "F": torch.nn.functional}


class Tracer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def trace(self, arrays: Sequence[Any], dtypes: Sequence[str]) -> Graph:
        recorder = Recorder()
        with _own_state():
            tensors = [recorder.ledger.input(array, dtype) for array, dtype in zip(arrays, dtypes)]
            try:
                with recorder.watching():
                    results = self.function(*tensors)
            except Exception as error:
                if recorder.refusal is None:
                    raise ReferenceRaised(error) from error
            # The function may have caught it.
            if recorder.refusal is not None:
                raise recorder.refusal
            outputs = results if isinstance(results, (tuple, list)) else [results]
            for output in outputs:
                if not isinstance(output, torch.Tensor):
                    raise Refusal(f"the reference returned a {type(output).__name__}, not a tensor")
            return recorder.ledger.graph(outputs)


@contextmanager
def _own_state() -> Iterator[None]:
    """The caller's modes do not reach the trace, and the function's settings do not reach the caller."""
    default, one_dnn = torch.get_default_dtype(), torch.backends.mkldnn.enabled
    with torch.random.fork_rng(devices=[]), torch.inference_mode(False), torch.enable_grad():  # noqa: SIM117
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Its fused layers have no float64 form. torch.testing's own suites lock the public switch.
            torch._C._set_mkldnn_enabled(False)
            try:
                yield
            finally:
                torch.set_default_dtype(default)
                torch._C._set_mkldnn_enabled(one_dnn)
