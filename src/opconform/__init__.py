"""A cross-framework conformance harness for tensor operators."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opconform.api import Report, assert_conforms, check, check_model

__version__ = "0.1.0"
__all__ = ["Report", "assert_conforms", "check", "check_model"]


def __getattr__(name: str) -> Any:
    # On first use: every worker imports this package, and need not have the oracle's libraries.
    if name in __all__:
        return getattr(importlib.import_module("opconform.api"), name)
    raise AttributeError(f"module 'opconform' has no attribute '{name}'")
