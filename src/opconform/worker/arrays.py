"""The adapter behind `extends: arrays`: plain NumPy or CuPy arrays, and one piece of code for each check."""

from __future__ import annotations

import importlib
from typing import Any, Callable, ClassVar, Mapping, Sequence

import numpy as np

from opconform.checks import VALUE_CHECKS, Quantity
from opconform.dtypes import carried, numpy_dtype
from opconform.worker.adapter import Adapter, Call, Unavailable, Unsupported, as_tuple
from opconform.worker.buffers import Buffers
from opconform.worker.layouts import Placed


class ArraysAdapter(Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {check: [""] for check in VALUE_CHECKS}

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        name = options.get("array_module", "numpy")
        self.xp: Any = importlib.import_module(name)
        self.names[name] = self.xp
        self.versions[name] = self.xp.__version__
        self.device = options.get("device_name") or (self._gpu() if name == "cupy" else "CPU")
        self.autodiff: Any = options.get("autodiff") and importlib.import_module(options["autodiff"])
        self.subsets = bool(self.autodiff)
        self.buffers = Buffers(self.xp)

    def _gpu(self) -> str:
        try:
            return str(self.xp.cuda.runtime.getDeviceProperties(self.xp.cuda.Device().id)["name"].decode())
        except RuntimeError as error:
            raise Unavailable(f"CuPy finds no GPU ({error})", "run on a machine with an NVIDIA GPU") from None

    def takes(self, placed: Placed, quantity: str) -> bool:
        return True

    def tensor(self, placed: Placed, dtype: str) -> Any:
        storage = placed.storage.astype(numpy_dtype(dtype), copy=False)
        if self.xp is np:
            return placed.view(storage)
        flat = self.xp.asarray(storage)
        strides = tuple(n * flat.itemsize for n in placed.strides)
        return self.xp.ndarray(placed.shape, flat.dtype, flat[placed.offset :].data, strides)

    def refill(self, tensor: Any, placed: Placed, dtype: str) -> Any:
        tensor[...] = self.tensor(placed, dtype)
        return tensor

    def array(self, tensor: Any) -> tuple[Any, str]:
        values = np.asarray(tensor if self.xp is np else self.xp.asnumpy(tensor))
        return carried(values)

    def wait(self, tensors: Sequence[Any]) -> None:
        if self.xp is not np:
            self.xp.cuda.Device().synchronize()

    def device_memory(self, run: Callable[[], Any]) -> int | None:
        if self.xp is np:
            return None
        pool = self.xp.get_default_memory_pool()
        pool.free_all_blocks()
        before = pool.total_bytes()
        run()
        return int(pool.total_bytes() - before)

    def compute(self, call: Call) -> Sequence[Any]:
        if call.quantity not in call.code:
            return self._derived(call)
        quantity = Quantity(call.quantity)
        extra: dict[str, Any] = {}
        if quantity.reads_gy:
            extra["gy"] = _packed(call.gy)
        if quantity.reads_tangents:
            # A constant operand has a direction too, so that one binding serves either way.
            still = {n: self.xp.zeros_like(t) for n, t in call.tensors.items() if t.dtype.kind not in "iub"}
            tangents = {**still, **call.tangents}
            extra["tangents"] = {
                **tangents,
                **{n: tangents[o] for n, o in call.aliases.items() if o in tangents},
            }
        if not call.buffers:
            return self._flat(call, call.run(call.quantity, call.tensors, **extra))
        with self.buffers.lend(
            {n: (shape, numpy_dtype(d)) for n, (shape, d) in call.buffers.items()}
        ) as lent:
            out = _by_input(call, lent) if quantity.reads_gy else _packed(list(lent.values()))
            call.run(call.quantity, call.tensors, **extra, out=out)
            return [lent[name].copy() for name in call.buffers]

    def _flat(self, call: Call, result: Any) -> Sequence[Any]:
        if call.quantity == "forward":
            return as_tuple(result)
        if call.quantity == "jvp":
            return _of_floats(call, result)
        if not isinstance(result, Mapping):
            raise TypeError(
                f"{call.quantity} must return a dict of input name to gradient, not a {type(result).__name__}"
            )
        if unknown := set(result) - {*call.tensors, *call.aliases, *call.settings, "gy"}:
            raise KeyError(f"{call.quantity} returned {sorted(unknown)}; the inputs are {list(call.tensors)}")
        gradients = []
        for name in call.variables:
            parts = [
                result.get(n) for n in (name, *(n for n, other in call.aliases.items() if other == name))
            ]
            present = [part for part in parts if part is not None]
            gradients.append(sum(present[1:], present[0]) if present else None)
        return gradients if call.quantity == "backward" else [*gradients, *_of_floats(call, result.get("gy"))]

    def _derived(self, call: Call) -> Sequence[Any]:
        if not self.autodiff or call.buffers:
            raise Unsupported(f"the binding has no {call.quantity}")
        inputs = dict(zip(call.variables, call.xs))

        def f(variables: Mapping[str, Any]) -> tuple[Any, ...]:
            return call.outputs({**call.tensors, **variables})

        tangents = dict(zip(call.variables, call.vs)) if call.quantity != "backward" else {}
        if call.quantity == "jvp":
            return call.floats(self.autodiff.jvp(f, inputs, tangents))
        if call.quantity == "backward":
            return self._flat(call, self.autodiff.vjp(f, inputs, tuple(call.gy)))
        gradients, in_gy = self.autodiff.hvp(f, inputs, tuple(call.gy), tangents)
        return self._flat(call, {**gradients, "gy": tuple(in_gy)})


def _packed(values: Sequence[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)


def _of_floats(call: Call, result: Any) -> Sequence[Any]:
    """A binding may give an entry for every output, or for the float ones only."""
    entries = [None] * len(call.gy) if result is None else as_tuple(result)
    return call.floats(entries) if len(entries) == len(call.gy) else entries


def _by_input(call: Call, lent: Mapping[str, Any]) -> dict[str, Any]:
    in_gy = [buffer for name, buffer in lent.items() if name not in call.variables]
    return {**{name: lent[name] for name in call.variables}, **({"gy": _packed(in_gy)} if in_gy else {})}
