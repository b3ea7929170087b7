"""Values as Python source that gives them back exactly."""

import base64
import textwrap
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np

# Larger arrays are packed into one line each.
_READABLE = 64


def literal(value: Any) -> str:
    """Of anything that can be sent to a worker."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        return array_literal(value)
    if isinstance(value, float) and not np.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(item)}' for key, item in value.items())}}}"
    return repr(value)


def array_literal(values: Any) -> str:
    dtype, flat = values.dtype.name, values.ravel()
    if values.size == 0:
        return f"np.zeros({values.shape}, {dtype!r})"
    if values.size > 1 and flat.tobytes() == flat[:1].tobytes() * flat.size:
        return f"np.full({values.shape}, {_nested(flat[0])}, {dtype!r})"
    if values.size > _READABLE or values.dtype.kind == "c":
        packed = base64.b64encode(zlib.compress(values.tobytes())).decode()
        return f"unpack({values.dtype.str!r}, {values.shape}, {packed!r})"
    return "\n".join(textwrap.wrap(f"np.array({_nested(values)}, {dtype!r})", 90, subsequent_indent=" " * 8))


def block(brackets: str, items: Iterable[str]) -> str:
    return f"{brackets[0]}\n" + "".join(textwrap.indent(f"{item},\n", "    ") for item in items) + brackets[1]


def _nested(values: Any) -> str:
    if values.ndim:
        return f"[{', '.join(map(_nested, values))}]"
    # A NumPy scalar prints the shortest digits that tell it apart in its own dtype.
    return str(values[()]).replace("inf", "np.inf").replace("nan", "np.nan")
