"""TensorFlow's execution modes, each with the proof that it served a call."""

from __future__ import annotations

import os
import re
import tempfile
from dataclasses import replace
from typing import Any, Callable, Sequence

import tensorflow as tf

from opconform.worker.adapter import Call, Unavailable, Unsupported

Compute = Callable[[Call], Sequence[Any]]

_KEPT = 256
_NOT_COMPILED = "the function ran without XLA"
# Eigen calls oneDNN's bare GEMM in every mode, and a reorder only moves data.
_PRIMITIVE = re.compile(rb"onednn_verbose,.*\bexec,cpu,(?!gemm_api|reorder)")


class Xla:
    """Compiles a whole quantity, the derivative included, as one function of all the tensors."""

    def __init__(self, compute: Compute) -> None:
        self.compute = compute
        self.functions: dict[bytes, Any] = {}

    def __call__(self, call: Call) -> Sequence[Any]:
        def traced(tensors: dict[str, Any]) -> Sequence[Any]:
            # XLA drops assertions, so this one fails on any other executor.
            tf.raw_ops.Assert(condition=False, data=[_NOT_COMPILED])
            return list(self.compute(replace(call, **tensors)))

        key = call.signature()
        if key not in self.functions:
            if len(self.functions) >= _KEPT:
                self.functions.clear()
            self.functions[key] = tf.function(traced, jit_compile=True, autograph=False)
        try:
            return self.functions[key](  # type: ignore[no-any-return]
                {name: getattr(call, name) for name in ("tensors", "gy", "tangents", "second_tangents")}
            )
        except tf.errors.OperatorNotAllowedInGraphError:
            raise Unsupported("the binding branches on a tensor's values, and cannot be traced") from None
        except tf.errors.InvalidArgumentError as error:
            if _NOT_COMPILED in error.message:
                raise Unsupported(_NOT_COMPILED) from None
            if "Detected unsupported operations" in error.message:
                ops = re.findall(r"on XLA_\w+: (\w+)", error.message)
                raise Unsupported(f"XLA has no kernel for {', '.join(ops) or 'an op'}") from None
            raise


class OneDnn:
    """oneDNN serves some ops, dtypes and processors only. It logs each primitive that it executes."""

    def __init__(self, compute: Compute) -> None:
        if os.environ.get("TF_ENABLE_ONEDNN_OPTS") != "1":
            raise Unavailable(
                "TensorFlow was imported with oneDNN off",
                "add `env: {TF_ENABLE_ONEDNN_OPTS: 1}` to the backend",
            )
        os.environ["ONEDNN_VERBOSE"] = "1"
        self.compute = compute

    def __call__(self, call: Call) -> Sequence[Any]:
        results, primitives = self._counted(call)
        # A derivative runs the forward pass too, whose primitives say nothing about it.
        if primitives and call.quantity != "forward":
            primitives -= self._counted(replace(call, quantity="forward"))[1]
        if primitives <= 0:
            raise Unsupported(f"oneDNN did not serve this {call.quantity}")
        return results

    def _counted(self, call: Call) -> tuple[Sequence[Any], int]:
        stdout = os.dup(1)
        with tempfile.TemporaryFile() as log:
            os.dup2(log.fileno(), 1)
            try:
                results = self.compute(call)
            finally:
                os.dup2(stdout, 1)
                os.close(stdout)
            log.seek(0)
            return results, len(_PRIMITIVE.findall(log.read()))
