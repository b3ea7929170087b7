"""Keeps TensorFlow's forward mode from slowing down over a long run.

It traces a function for each op, attributes and shapes, and keeps all of them in one list, which every new
shape searches twice. Only a trace of the same op and attributes can match, so a list for each gives the same
functions.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from tensorflow.python import pywrap_tfe
from tensorflow.python.eager import forwardprop


def keep_traces_apart() -> None:
    # These names are private; a version without them is only slower.
    if not hasattr(forwardprop, "_jvp_function_cache"):
        return
    exact, relaxed = forwardprop._jvp_exact_config, forwardprop._jvp_relaxed_config
    caches: dict[str, Any] = defaultdict(type(forwardprop._jvp_function_cache))

    def dispatch(op_name: Any, attributes: Any, *rest: Any) -> Any:
        # Forward over forward comes back here in the middle of a trace.
        outer = exact.function_cache
        exact.function_cache = relaxed.function_cache = caches[repr((op_name, attributes))]
        try:
            return forwardprop._jvp_dispatch(op_name, attributes, *rest)
        finally:
            exact.function_cache = relaxed.function_cache = outer

    pywrap_tfe.TFE_Py_RegisterJVPFunction(dispatch)
