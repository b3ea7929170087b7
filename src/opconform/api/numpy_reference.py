"""A reference in plain NumPy, made to see the `np` that a spec's reference sees."""

import functools
import sys
import sysconfig
import types
from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.definition import ref
from opconform.definition.mended import NP

_SPECIAL = types.SimpleNamespace(
    erf=ref.erf,
    erfc=ref.erfc,
    erfinv=ref.erfinv,
    gammaln=ref.lgamma,
    polygamma=ref.polygamma,
    expit=ref.sigmoid,
    softmax=lambda x, axis=None: ref.softmax(x, axis),
    logsumexp=lambda a, axis=None, *, keepdims=False: ref.logsumexp(a, axis, keepdims),
    log_softmax=lambda x, axis=None: ref.shift(x, axis) - ref.logsumexp(ref.shift(x, axis), axis, True),
)
_MODULES = {
    "numpy": NP,
    "numpy.linalg": NP.linalg,
    "numpy.fft": NP.fft,
    "numpy.lib.stride_tricks": NP.lib.stride_tricks,
    "scipy": types.SimpleNamespace(special=_SPECIAL),
    "scipy.special": _SPECIAL,
}
_LIBRARIES = sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")


def on_tape(reference: Any) -> Any:
    """A copy in which NumPy's names lead to ours, as they do in the caller's own functions that it calls."""
    return _replaced(reference, {}, is_own=True)


def names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from names_in(inner) if isinstance(inner, types.CodeType) else ()


def _replaced(value: Any, copies: dict[Any, Any], is_own: bool = False) -> Any:
    if isinstance(value, types.ModuleType):
        return _MODULES.get(value.__name__, value)
    if callable(value) and (name := getattr(value, "__name__", None)) and not isinstance(value, type):
        for module, ours in _MODULES.items():
            # As after `from numpy import mean`.
            if vars(sys.modules.get(module, np)).get(name) is value:
                return getattr(ours, name, value)
    if isinstance(value, functools.partial):
        return functools.partial(_replaced(value.func, copies, is_own), *value.args, **value.keywords)
    if isinstance(value, types.MethodType):
        return types.MethodType(_replaced(value.__func__, copies, is_own), value.__self__)
    if isinstance(value, types.FunctionType):
        is_own = is_own or not value.__code__.co_filename.startswith(_LIBRARIES)
        return copies.get(value) or (_copy(value, copies) if is_own else value)
    return _replaced(value.__call__, copies, is_own) if is_own else value


def _copy(function: types.FunctionType, copies: dict[Any, Any]) -> types.FunctionType:
    names, cells = dict(function.__globals__), tuple(types.CellType() for _ in function.__closure__ or ())
    # Listed before it is filled, since it may call itself.
    found = copies[function] = types.FunctionType(
        function.__code__, names, None, function.__defaults__, cells
    )
    found.__kwdefaults__ = function.__kwdefaults__
    for name in names.keys() & names_in(function.__code__):
        names[name] = _replaced(names[name], copies)
    for cell, own in zip(cells, function.__closure__ or ()):
        cell.cell_contents = _replaced(own.cell_contents, copies)
    return found
