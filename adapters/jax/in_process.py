"""JAX, for a check in the caller's process."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Collection, Iterator, Mapping, Sequence

import jax
import parent_adapter

from opconform.api.host import Host, Opened
from opconform.lowering import tracer_module


class Adapter(parent_adapter.Adapter, Host):  # type: ignore[misc]
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.tracer = tracer_module("jax")
        # Without jit, so that a debugger shows values. A kernel that is meant to be compiled says so itself.
        super().__init__({**options, "jit": False})
        self.target = min(options["example"][0].devices(), key=lambda device: device.id)
        self.device = self.target.device_kind.replace("cpu", "CPU")

    def is_tensor(self, value: Any) -> bool:
        return isinstance(value, jax.Array)

    def is_input(self, value: Any) -> bool:
        return self.is_tensor(value) and not jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key)

    def opened(self, value: Any) -> Opened | None:
        children, structure = jax.tree.flatten(value)
        return (
            None
            if jax.tree_util.treedef_is_leaf(structure)
            else (dict(enumerate(children)), structure.unflatten)
        )

    def natively(self, function: Callable[..., Any], tensors: Sequence[Any]) -> Any:
        # NumPy reads an array without a word, and a tracer not at all.
        try:
            jax.eval_shape(lambda *xs: list(function(*xs).values()), *tensors)
        except self.tracer.NEEDS_VALUES as error:
            raise self.tracer.needs_values(error) from error
        return function(*tensors)

    @contextlib.contextmanager
    def borrowed(self, dtypes: Collection[str]) -> Iterator[None]:
        wide = jax.config.jax_enable_x64 or "float64" in dtypes
        with jax.enable_x64(wide), jax.default_matmul_precision("highest"), jax.default_device(self.target):
            yield
