"""Keeps TensorFlow's forward mode from slowing down, or from failing, because of earlier calls.

It traces a function for each op, attributes and shapes, and keeps all of them in one list, which every new
shape searches twice. Only a trace of the same op and attributes can match, so a list for each gives the same
functions.

After 32 traces of an op it leaves shapes unknown. Rules that need them then raise, as that of the SVD in
slogdet's gradient does, where the same call works in a new process.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Callable

from tensorflow.python import pywrap_tfe
from tensorflow.python.eager import forwardprop


class Traces:
    def __init__(self) -> None:
        self.keeps_shapes = self.has_relaxed = False
        # These names are private; a version without them keeps its own ways.
        if hasattr(forwardprop, "_jvp_function_cache"):
            self.caches: dict[str, Any] = defaultdict(type(forwardprop._jvp_function_cache))
            pywrap_tfe.TFE_Py_RegisterJVPFunction(self._dispatch)

    def as_if_first(self, compute: Callable[[], Any]) -> Any:
        """An error stands only if it also comes with known shapes, which are too slow for every call."""
        self.has_relaxed = False
        try:
            return compute()
        except Exception:
            if not self.has_relaxed:
                raise
        self.keeps_shapes = True
        try:
            return compute()
        finally:
            self.keeps_shapes = False

    def _dispatch(self, op_name: Any, attributes: Any, *rest: Any) -> Any:
        exact, relaxed = forwardprop._jvp_exact_config, forwardprop._jvp_relaxed_config
        if self.keeps_shapes:
            count = forwardprop._TRACE_COUNT.pop(op_name, 0)
        self.has_relaxed |= forwardprop._TRACE_COUNT.get(op_name, 0) >= forwardprop._TRACE_COUNT_LIMIT
        # Forward over forward comes back here in the middle of a trace.
        outer = exact.function_cache
        key = repr((op_name, attributes, self.keeps_shapes))
        exact.function_cache = relaxed.function_cache = self.caches[key]
        try:
            return forwardprop._jvp_dispatch(op_name, attributes, *rest)
        finally:
            exact.function_cache = relaxed.function_cache = outer
            if self.keeps_shapes:
                forwardprop._TRACE_COUNT[op_name] = count
