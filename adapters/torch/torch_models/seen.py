"""One call that a model made, with all that it takes to make it again."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Callable, Mapping, Sequence

import torch
from torch_tracer.calls import leaves, mapped

from opconform.api.models.recorded import Kind
from opconform.report.text import clip

from .snapshots import Snapshot, dtype_name, oddity

_LONGEST_ARGUMENT = 200


@dataclass(eq=False)
class Seen:
    """A `Recorded`. Its outputs are the tensors that it returns, and then others that it overwrites."""

    kind: Kind
    # An op's overload, or an autograd.Function.
    target: Any
    label: str
    text: str = ""
    module: str = ""
    source: str = ""
    # With a Snapshot for each tensor.
    args: Sequence[Any] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    # The names of `args`.
    names: Sequence[str] = ()
    written: Sequence[Snapshot] = ()
    # The dtype of each output, and the places of those that are judged.
    outputs: Sequence[str] = ()
    judged: set[int] = field(default_factory=set)
    device: Any = None
    # The dtype of the autocast that a function ran under.
    autocast: Any = None
    times: int = 1
    dtypes: set[str] = field(default_factory=set)
    is_differentiable: bool = False
    obstacle: str = ""

    @property
    def op(self) -> str:
        name = re.sub(r"[^a-z0-9_]", "_", re.sub(r"^aten\.", "", self.label).lower())
        return name if name[0] == "_" or name[0].isalpha() else f"_{name}"

    @property
    def is_derivative(self) -> bool:
        return "backward" in self.op

    @property
    def snapshots(self) -> list[Snapshot]:
        return [a for a in leaves([*self.args, *self.kwargs.values()]) if isinstance(a, Snapshot)]

    def arguments(self, change: Callable[[Any], Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        def changed(argument: Any) -> Any:
            # A tuple without tensors may have a type of its own.
            is_same = all(change(leaf) is leaf for leaf in leaves(argument))
            return argument if is_same else mapped(change, argument)

        return tuple(map(changed, self.args)), {name: changed(a) for name, a in self.kwargs.items()}

    def key(self) -> Any:
        """Equal for calls that cannot give different results."""
        if self.obstacle:
            return self.target, self.text, self.module, self.source
        places = [self.snapshots.index(snapshot) for snapshot in self.snapshots]
        described = self.arguments(lambda a: a.key if isinstance(a, Snapshot) else _constant(a))
        return self.target, repr((described, places, self.autocast))


def _constant(argument: Any) -> Any:
    is_plain = isinstance(argument, (int, float, complex, str, torch.dtype, torch.device, type(None)))
    return argument if is_plain else (type(argument), id(argument))


def spelt(name: str, names: Sequence[str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
    """As in `aten.mm.default(self=float32[2, 3], mat2=float32[3, 5] strides [1, 3])`."""
    named = [*zip(names, args), *kwargs.items()]
    return f"{name}({', '.join(f'{key}={clip(_spelt(value), _LONGEST_ARGUMENT)}' for key, value in named)})"


def _spelt(argument: Any) -> str:
    if isinstance(argument, (list, tuple)):
        return f"[{', '.join(map(_spelt, argument))}]"
    if not isinstance(argument, torch.Tensor):
        is_plain = _constant(argument) is argument or type(argument).__module__ == "torch"
        return repr(argument) if is_plain else type(argument).__name__
    if argument.is_nested:
        return f"nested {dtype_name(argument)}"
    is_plain = bool(oddity(argument)) or argument.is_contiguous()
    return f"{dtype_name(argument)}{list(argument.shape)}" + (
        "" if is_plain else f" strides {list(argument.stride())}"
    )


def outputs_of(result: Any, written: Sequence[Any]) -> list[Any]:
    returned = [leaf for leaf in leaves(result) if isinstance(leaf, torch.Tensor)]
    return returned + [tensor for tensor in written if all(tensor is not other for other in returned)]
