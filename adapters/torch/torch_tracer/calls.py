"""One call of an op: its arguments by its schema, and its results in both precisions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Iterator, Mapping

import torch

from .ledger import Ledger, is_inexact, wide_dtype

# They say where and how a result is stored, and not what it is.
_PLACEMENT = {"dtype", "out_dtype", "layout", "device", "pin_memory", "memory_format", "non_blocking"}
# Arguments that switch an op's random numbers off, and the values that do so.
_NOT_RANDOM = {"dropout_p": 0, "dropout": 0, "train": False, "training": False}


def mapped(change: Callable[[Any], Any], argument: Any) -> Any:
    if isinstance(argument, (list, tuple)):
        return [mapped(change, part) for part in argument]
    return change(argument)


def leaves(argument: Any) -> Iterator[Any]:
    if isinstance(argument, (list, tuple)):
        for part in argument:
            yield from leaves(part)
    else:
        yield argument


def tensors_in(argument: Any) -> list[Any]:
    return [leaf for leaf in leaves(argument) if isinstance(leaf, torch.Tensor)]


@dataclass(frozen=True)
class Call:
    op: Any
    # Every argument of the schema, in its order.
    arguments: Mapping[str, Any]

    @staticmethod
    def of(op: Any, args: Any, kwargs: Mapping[str, Any]) -> Call:
        schema = op._schema.arguments
        arguments = {a.name: a.default_value for a in schema}
        # The schema gives a default dtype or layout as a number.
        arguments = {name: value for name, value in arguments.items() if name not in _PLACEMENT}
        arguments.update(zip((a.name for a in schema), args), **kwargs)
        call = Call(op, arguments)
        if call.name == "nan_to_num" and arguments["self"].is_floating_point():
            # Its defaults follow the dtype, which the wide twin does not have.
            limits = torch.finfo(arguments["self"].dtype)
            for name, limit in (("posinf", limits.max), ("neginf", limits.min)):
                arguments[name] = limit if arguments[name] is None else arguments[name]
        return call

    @property
    def label(self) -> str:
        return str(self.op.overloadpacket)

    @property
    def is_aten(self) -> bool:
        return bool(self.op.namespace == "aten")

    @property
    def name(self) -> str:
        """The key of its rule: `add` for aten.add_.Tensor."""
        name = self.op.overloadpacket.__name__
        if name.startswith("__i") and self.written:
            return f"__{name[3:]}"
        return (name[:-1] if name.endswith("_") and self.written else name) if self.is_aten else self.label

    @property
    def is_random(self) -> bool:
        is_off = any(self.arguments.get(name, self) == off for name, off in _NOT_RANDOM.items())
        return torch.Tag.nondeterministic_seeded in self.op.tags and not is_off

    @property
    def reads_only_shapes(self) -> bool:
        return self.is_aten and (self.name.startswith("new_") or self.name.endswith("_like"))

    @property
    def tensors(self) -> list[Any]:
        return tensors_in(list(self.arguments.values()))

    @property
    def written(self) -> list[Any]:
        names = [a.name for a in self.op._schema.arguments if a.alias_info and a.alias_info.is_write]
        if self.op is torch.ops.aten.native_batch_norm.default and self.arguments["training"]:
            # Its schema does not say so.
            names = ["running_mean", "running_var"]
        return tensors_in([self.arguments[name] for name in names])

    def spelt(self, change: Callable[[Any], Any], for_rule: bool = False) -> tuple[list[Any], dict[str, Any]]:
        """As args and kwargs."""
        args, kwargs = [], {}
        for a in self.op._schema.arguments:
            if for_rule and (a.is_out or (self.is_aten and a.name in _PLACEMENT)):
                continue
            if a.name in self.arguments and a.kwarg_only:
                kwargs[a.name] = mapped(change, self.arguments[a.name])
            elif a.name in self.arguments:
                args.append(mapped(change, self.arguments[a.name]))
        return args, kwargs

    def run(self, ledger: Ledger) -> tuple[Any, Any]:
        """On the CPU: in the function's own dtypes, for the result's dtype and strides, and then wide."""
        try:
            narrow = self._run(lambda tensor: ledger.entry(tensor).narrow, lambda dtype: dtype)
        except NotImplementedError:
            # The CPU lacks some ops in 16 bits that the example's device may have.
            dtypes = [t.dtype for t in self.tensors if t.is_floating_point() and t.dtype != torch.float64]
            if not dtypes or self.written:
                raise
            wide = self._run_wide(ledger)
            return _narrowed(wide, dtypes[0]), wide
        return narrow, self._run_wide(ledger)

    def _run_wide(self, ledger: Ledger) -> Any:
        default = torch.get_default_dtype()
        torch.set_default_dtype(torch.float64)
        try:
            return self._run(lambda tensor: ledger.entry(tensor).wide, wide_dtype)
        finally:
            torch.set_default_dtype(default)

    def _run(self, twin: Callable[[Any], Any], dtype: Callable[[Any], Any]) -> Any:
        def change(argument: Any) -> Any:
            if isinstance(argument, torch.Tensor):
                return twin(argument)
            if isinstance(argument, torch.device):
                return torch.device("cpu")
            return dtype(argument) if isinstance(argument, torch.dtype) else argument

        args, kwargs = self.spelt(change)
        return self.op(*args, **kwargs)


def _narrowed(result: Any, dtype: Any) -> Any:
    if isinstance(result, (list, tuple)):
        return type(result)(_narrowed(part, dtype) for part in result)
    if not is_inexact(result):
        return result.clone()
    return result.to(torch.complex64 if result.is_complex() else dtype)
