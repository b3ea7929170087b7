"""The ways into and out of a tensor that are no ops."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Iterator

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import _disable_current_modes

from opconform.lowering.refusals import Refusal

from .calls import mapped
from .ledger import (
    is_inexact,
    wide_dtype,
)

if TYPE_CHECKING:
    from .recorder import Recorder

_FROM_DATA = {torch.tensor, torch.as_tensor, torch.asarray, torch.Tensor.new_tensor}
_RAW_MEMORY = {torch.Tensor.numpy, torch.Tensor.__array__, torch.Tensor.__dlpack__, torch.Tensor.data_ptr}


class Exits(TorchFunctionMode):  # type: ignore[misc]
    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        recorder, ledger, kwargs = self.recorder, self.recorder.ledger, kwargs or {}
        if function is torch.Tensor.tolist:
            return self._listed(args[0])
        if function in _FROM_DATA and args and not isinstance(args[-1], torch.Tensor):
            data = mapped(lambda a: self._listed(a) if isinstance(a, torch.Tensor) else a, args[-1])
            made = function(*args, **kwargs)
            if is_inexact(made):
                # As it was before it was rounded to the tensor's dtype.
                with self._unseen():
                    exact = torch.as_tensor(data, dtype=wide_dtype(made.dtype), device="cpu")
                    ledger.entry(made).wide.copy_(exact.reshape(made.shape))
            return made
        if function in _RAW_MEMORY:
            with self._unseen():
                entry = ledger.entry(args[0])
                if entry.is_traced and is_inexact(entry.wide):
                    raise Refusal(
                        f"the reference takes a tensor out of PyTorch (Tensor.{function.__name__}), so its "
                        "derivative is unknown; write it all in PyTorch, or all in NumPy"
                    )
                recorder.leave([entry], function.__name__, as_floats=False)
        if function == torch.Tensor.data.__set__:
            with self._unseen():
                raise Refusal("the reference assigns to Tensor.data, which cannot be lowered; use copy_")
        result = function(*args, **kwargs)
        if function is torch.Tensor.detach_ and not recorder.is_enclosed:
            with self._unseen():
                entry = ledger.entry(args[0])
                entry.lineage, entry.as_of = ledger.detached(entry.lineage), None
        # An autograd.Function switches gradients off too, so the mode around it is noted before.
        recorder.cuts_gradients()
        return result

    def _listed(self, tensor: Any) -> Any:
        with self._unseen():
            entry = self.recorder.ledger.entry(tensor)
            self.recorder.leave([entry], "Tensor.tolist", is_inexact(tensor))
            return entry.wide.tolist()

    @contextmanager
    def _unseen(self) -> Iterator[None]:
        with self.recorder.keeping_refusals(), _disable_current_modes():
            yield
