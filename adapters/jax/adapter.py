"""JAX: every quantity is one jitted function of all the tensors, so new values need no compilation."""

from __future__ import annotations

import functools
import json
import os
import re
from dataclasses import replace
from typing import Any, ClassVar, Mapping, Sequence

import jax
import jax.extend
import jax.numpy as jnp
import jax_forms
import numpy as np

from opconform.dtypes import carried
from opconform.worker import adapter
from opconform.worker.adapter import Call, Unsupported
from opconform.worker.layouts import Placed

_KEPT = 512
# The flags by which backend.yaml trades optimisation for compile time.
_SHORTCUTS = (
    r"--(xla_(?:backend_optimization|llvm_disable_expensive|cpu_use_fusion|cpu_parallel_codegen)\w*)"
    r"=(true|false|\d+)"
)


class Adapter(adapter.Adapter):
    routes: ClassVar[Mapping[str, Sequence[str]]] = {
        "forward": [""],
        "backward": [""],
        "double_backward": [""],
        "jvp": ["", "forward_over_forward"],
    }
    forms: ClassVar[Any] = jax_forms

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self.names.update(jax=jax, jnp=jnp)
        self.versions["jax"] = jax.__version__
        self.compiled: dict[bytes, Any] = {}
        if options.get("shares_process"):
            return
        jax.config.update("jax_enable_x64", options.get("x64", True))
        jax.config.update("jax_default_matmul_precision", "highest")
        jax.config.update("jax_cpu_enable_async_dispatch", False)
        jax.config.update(
            "jax_compilation_cache_dir", os.path.join(options["cache_folder"], "compiled", "jax")
        )
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
        # XLA reads its flags when the first device is asked for, and dies on one that its version lacks.
        # An unknown compiler option only raises, so the shortcuts are passed as those.
        flags = os.environ.get("XLA_FLAGS", "")
        os.environ["XLA_FLAGS"] = re.sub(_SHORTCUTS, "", flags).strip()
        shortcuts = [] if options.get("optimized") else re.findall(_SHORTCUTS, flags)
        self.device = jax.devices()[0].device_kind.replace("cpu", "CPU")
        known = {name: json.loads(value) for name, value in shortcuts if _takes(name, json.loads(value))}
        self.jit = functools.partial(jax.jit, compiler_options=known) if known else jax.jit

    def tensor(self, placed: Placed, dtype: str) -> Any:
        return jax.device_put(placed.view().astype(jnp.dtype(dtype)))

    def array(self, tensor: Any) -> tuple[Any, str]:
        return carried(np.asarray(tensor))

    def compute(self, call: Call) -> Sequence[Any]:
        if not self.options.get("jit", True):
            return super().compute(call)
        if self.options.get("optimized"):
            _prove_optimized()
        key = call.signature()
        if key not in self.compiled:
            if len(self.compiled) >= _KEPT:
                self.compiled.clear()
                jax.clear_caches()
            quantity = self.method_for(call)
            self.compiled[key] = self.jit(lambda tensors: quantity(replace(call, **tensors)))
        return self.compiled[key](  # type: ignore[no-any-return]
            {name: getattr(call, name) for name in ("tensors", "gy", "tangents", "second_tangents")}
        )

    def backward(self, call: Call) -> Sequence[Any]:
        return jax_forms.backward(call.smooth, call.xs, call.floats(call.gy))

    def double_backward(self, call: Call) -> Sequence[Any]:
        return jax_forms.double_backward(call.smooth, call.xs, call.floats(call.gy), call.vs)

    def jvp(self, call: Call) -> Sequence[Any]:
        return list(jax.jvp(call.smooth, call.xs, call.vs)[1])

    def forward_over_forward(self, call: Call) -> Sequence[Any]:
        return list(jax.jvp(lambda *xs: jax.jvp(call.smooth, list(xs), call.vs)[1], call.xs, call.ws)[1])


def _takes(name: str, value: object) -> bool:
    try:
        jax.jit(lambda: 0, compiler_options={name: value})()
    # The TypeError is that of a JAX whose jit has no such argument.
    except (RuntimeError, TypeError):
        return False
    return True


def _prove_optimized() -> None:
    # JAX 0.4 has it in the second place.
    module = jax.extend.backend if hasattr(jax.extend.backend, "get_compile_options") else jax.lib.xla_bridge
    flags = module.get_compile_options(1, 1).executable_build_options.debug_options
    if jax.config.jax_disable_jit or not flags.xla_backend_optimization_level:
        raise Unsupported("jit or its optimisations are switched off")
