"""Sees each op that the function runs, and adds it to the graph."""

from __future__ import annotations

import dataclasses
import math
from contextlib import contextmanager
from typing import Any, Callable, Iterator, Sequence

import torch
from torch._C import DispatchKey
from torch.utils._python_dispatch import TorchDispatchMode

from opconform.lowering.aten import RULES
from opconform.lowering.graph import Node, Value
from opconform.lowering.refusals import Refusal, random_numbers

from .calls import Call, leaves, mapped, tensors_in
from .exits import Exits
from .insides import has_kernel, insides
from .ledger import (
    Entry,
    Ledger,
    array_of,
    geometry,
    is_inexact,
    require_dense,
    storage_of,
    value_like,
)

UNFILLED = {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty", "new_empty_strided"}
# Of equal values any may win, so PyTorch's indices need not be the rule's.
_ANY_OF_EQUALS = {"topk", "kthvalue", "median", "nanmedian"}
# Their vectors may have either sign, so their rules get PyTorch's results as `like`.
_EITHER_SIGN = {"_linalg_eigh", "_linalg_svd", "linalg_qr"}


class Recorder(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.ledger = Ledger()
        self.refusal: Refusal | None = None
        # The ops whose insides are being traced, outermost first.
        self._inside: list[Call] = []
        self._under_no_grad = False

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Otherwise the first op imports torch._dynamo, which takes seconds.
        return False

    @contextmanager
    def watching(self) -> Iterator[None]:
        with Exits(self), self:
            yield

    @contextmanager
    def keeping_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refusal = self.refusal or refusal
            raise

    @property
    def is_enclosed(self) -> bool:
        """Whether inside an op or an autograd.Function, whose gradient is the derivative of its values."""
        in_function = not torch._C._is_fwd_grad_enabled() and not torch.is_inference_mode_enabled()
        return bool(self._inside) or in_function

    def cuts_gradients(self) -> bool:
        if not self.is_enclosed:
            self._under_no_grad = not torch.is_grad_enabled()
        return self._under_no_grad and not self._inside

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if has_kernel(op, DispatchKey.CompositeImplicitAutograd) and not has_kernel(op, DispatchKey.CPU):
            # Autograd has already taken such an op apart, unless it is off.
            with torch._C.DisableTorchFunction(), self:
                return op._op_dk(DispatchKey.CompositeImplicitAutograd, *args, **kwargs)
        with self.keeping_refusals(), torch._C.DisableTorchFunction():
            call = Call.of(op, args, kwargs)
            if call.is_random:
                raise random_numbers(call.label)
            if op is torch.ops.aten.view.dtype and args[1] != args[0].dtype:
                raise Refusal(
                    "the reference reads a tensor's bits (aten.view.dtype), which cannot be lowered"
                )
            if call.name == "lift_fresh" or op is torch.ops.aten.view.dtype:
                return self.ledger.entry(args[0]).seen
            if torch.Tag.inplace_view in op.tags:
                return self._reshape_in_place(call)
            return self._record(call)

    def _record(self, call: Call) -> Any:
        ledger = self.ledger
        entries = [ledger.entry(tensor) for tensor in call.tensors]
        traced = [] if call.reads_only_shapes else [entry for entry in entries if entry.is_traced]
        targets = {id(entry.narrow): entry for entry in map(ledger.entry, call.written)}
        # All that reads what the op overwrites comes before it.
        plan = self._plan(call, traced) if traced and targets else None
        before = {key: (t.wide.shape, plan and ledger.contents(t.lineage)) for key, t in targets.items()}
        narrow, wide = call.run(ledger)
        if not targets and not tensors_in(wide):
            if torch.Tag.data_dependent_output in call.op.tags:
                self.leave(traced, call.label, isinstance(wide, (float, complex)))
            return wide
        pairs = [] if narrow is None else list(zip(leaves(narrow), leaves(wide)))
        for result in tensors_in(narrow):
            require_dense(result)
        owners = {storage_of(entry.narrow): entry for entry in entries}
        if not targets and (owner := owners.get(storage_of(tensors_in(narrow)[0]))):
            self._add_views(call, owner, pairs)
            return narrow
        pairs = [(_settled(n, w, call), w) for n, w in pairs]
        returned = iter([targets[id(n)].seen if id(n) in targets else n for n, _ in pairs])
        pairs += [(t.narrow, t.wide) for t in targets.values() if all(t.narrow is not n for n, _ in pairs)]
        values = (
            self._values(call, plan or self._plan(call, traced), pairs) if traced else [None] * len(pairs)
        )
        for (n, w), value in zip(pairs, values):
            if id(n) in targets:
                self._write(targets[id(n)], value, *before[id(n)])
            elif isinstance(n, torch.Tensor):
                is_cut = value and self.cuts_gradients()
                ledger.fresh(n, w, ledger.step("detached", [value], n) if is_cut else value)
        if torch.Tag.dynamic_output_shape in call.op.tags and traced:
            ledger.decisions += _shaping(call, values, ledger)
        results = mapped(lambda _: next(returned, None), narrow)
        return tuple(results) if isinstance(narrow, tuple) else results

    def _add_views(self, call: Call, owner: Entry, pairs: Sequence[tuple[Any, Any]]) -> None:
        has_rule = owner.is_traced and call.name in RULES
        values = self._values(call, self._node(call), pairs) if has_rule else [None] * len(pairs)
        is_cut = self.cuts_gradients() or (call.name == "detach" and not self.is_enclosed)
        if call.name == "detach" and owner.source and torch._C._current_graph_task_id() >= 0:
            # Autograd detaches a result to save it, and again to give it its history back in a backward pass.
            owner, is_cut = owner.source, self.cuts_gradients()
        lineage = self.ledger.detached(owner.lineage) if is_cut else owner.lineage
        for (narrow, wide), value in zip(pairs, values):
            # `detach` and its like show the same elements, which need no new reading.
            if value is None and owner.is_traced and geometry(wide) == geometry(owner.wide):
                value = self.ledger.read(owner)
            value = self.ledger.step("detached", [value], narrow) if value and is_cut else value
            self.ledger.view(narrow, wide, lineage, value).source = owner if call.name == "detach" else None

    def _write(self, target: Entry, value: Value | None, old_shape: Any, old_contents: Any) -> None:
        if target.wide.shape != old_shape:
            # An empty `out` was resized.
            self.ledger.fresh(target.narrow, target.wide, value)
        elif value:
            self.ledger.write(target, value, target.lineage.value or old_contents, not self.cuts_gradients())

    def _reshape_in_place(self, call: Call) -> Any:
        entry = self.ledger.entry(call.arguments["self"])
        if call.name == "set" or entry.seen is not entry.narrow:
            raise Refusal(f"the reference changes a tensor with {call.label}, which cannot be lowered")
        call.run(self.ledger)
        entry.as_of = None
        if call.name.startswith("resize") and not entry.is_traced:
            self.ledger.fresh(entry.narrow, entry.wide, None)
        return entry.seen

    def _plan(self, call: Call, traced: Sequence[Entry]) -> Node | list[Any]:
        """A node that lacks only its results; or, for an op without a rule, the results themselves."""
        if call.name in RULES:
            return self._node(call)
        if not call.written and not any(is_inexact(entry.wide) for entry in traced):
            # What follows from indices alone has no derivative and no rounding, so PyTorch's result serves.
            self.leave(traced, call.label, as_floats=False)
            return [
                array_of(w) if isinstance(w, torch.Tensor) else w for w in leaves(call.run(self.ledger)[1])
            ]
        # Some decompositions lead back to their op.
        is_open = any(outer.op is call.op for outer in self._inside)
        body = None if is_open else insides(call)
        return self._traced_through(call, body) if body else self._node(call)

    def _node(self, call: Call) -> Node:
        read = self.ledger.read
        args, kwargs = call.spelt(
            lambda a: read(self.ledger.entry(a)) if isinstance(a, torch.Tensor) else a, for_rule=True
        )
        label = " in ".join(dict.fromkeys(c.label for c in (call, *self._inside[:1])))
        return Node(call.name, tuple(args), kwargs, (), label=label, breaks_ties=call.name in _ANY_OF_EQUALS)

    def _traced_through(self, call: Call, body: Callable[[Call], Any]) -> list[Any]:
        self._inside.append(call)
        try:
            with torch._C._EnableTorchFunction(), self.watching():
                copies = {id(tensor): tensor.clone() for tensor in call.written}
                arguments = {n: mapped(lambda a: copies.get(id(a), a), a) for n, a in call.arguments.items()}
                results = body(Call(call.op, arguments))
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(
                f"{call.label} has no lowering rule, and its decomposition failed: {error}"
            ) from error
        finally:
            self._inside.pop()
        found = [] if results is None else list(leaves(results))
        found += [copy for copy in copies.values() if all(copy is not result for result in found)]
        return [self.ledger.read(self.ledger.entry(r)) if isinstance(r, torch.Tensor) else r for r in found]

    def _values(self, call: Call, plan: Node | list[Any], pairs: Sequence[tuple[Any, Any]]) -> list[Any]:
        wides = [array_of(w) if isinstance(w, torch.Tensor) else None for _, w in pairs]
        if isinstance(plan, list):
            return [
                None if wide is None else self.ledger.step("same", [found], narrow, wide, call.label)
                for found, (narrow, _), wide in zip(plan + [None] * len(pairs), pairs, wides)
            ]
        values = [None if wide is None else value_like(narrow) for (narrow, _), wide in zip(pairs, wides)]
        if call.name in _EITHER_SIGN:
            plan = dataclasses.replace(plan, kwargs={**plan.kwargs, "like": wides})
        expected = {value: wide for value, wide in zip(values, wides) if value}
        self.ledger.nodes.append(dataclasses.replace(plan, results=tuple(values), expected=expected))
        return values

    def leave(self, entries: Sequence[Entry], how: str, as_floats: bool) -> None:
        """Their values go to Python."""
        for entry in entries:
            if entry.is_traced and as_floats and self.is_enclosed:
                where = self._inside[0].label if self._inside else "an autograd.Function"
                raise Refusal(f"{where} takes floats out of PyTorch ({how}), so its derivative is unknown")
            if entry.is_traced and as_floats:
                self.ledger.numbers.append(
                    self.ledger.step("detached", [self.ledger.read(entry)], entry.narrow)
                )
            elif entry.is_traced:
                self.ledger.decisions.append(self.ledger.read(entry))


def _settled(narrow: Any, wide: Any, call: Call) -> Any:
    """Indices, masks and shapes are those of the wide result. Memory that was never filled holds NaN."""
    if not isinstance(narrow, torch.Tensor):
        return wide
    if call.name in UNFILLED:
        wide.fill_(math.nan if is_inexact(wide) else 0)
    if narrow.shape != wide.shape:
        return wide.to(narrow.dtype, copy=True)
    return narrow if is_inexact(narrow) or torch.equal(narrow, wide) else narrow.copy_(wide)


def _shaping(call: Call, results: Sequence[Any], ledger: Ledger) -> list[Value]:
    """The values that give an op's result its shape."""
    if call.name == "_ctc_loss":
        # Only its workspace has such a shape.
        return []
    if call.name not in ("index", "masked_select"):
        return [value for value in results if value]
    masks = [ledger.entry(t) for t in call.tensors[1:] if t.dtype in (torch.bool, torch.uint8)]
    return [ledger.read(mask) for mask in masks if mask.is_traced]
