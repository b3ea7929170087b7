"""Messages as bytes: pickles of plain data and our own records, and of nothing else.

NumPy's own pickles do not cross its major versions, so an array travels as its bytes.
"""

from __future__ import annotations

import builtins
import dataclasses
import functools
import importlib
import io
import pickle
import struct
from typing import Any, Callable, Iterator

import numpy as np

from opconform.checks import Word

_LENGTH = struct.Struct("<Q")
# The newest that Python 3.8 reads.
_VERSION = 5
# Bytes from which an array is worth a write of its own.
_LARGE = 1 << 22
_PLAIN: tuple[type, ...] = (dict, list, tuple, str, int, float)
_BUILTINS = ("slice", "range", "Ellipsis")


def _array(dtype: str, shape: tuple[int, ...], data: bytes) -> Any:
    return np.ndarray(shape, dtype, data)


def _same(value: Any) -> Any:
    return value


@functools.lru_cache(maxsize=None)
def _is_record(kind: type) -> bool:
    is_data = dataclasses.is_dataclass(kind) or issubclass(kind, Word)
    return is_data and kind.__module__.startswith("opconform.")


@functools.lru_cache(maxsize=None)
def _find(module: str, name: str) -> Any:
    if module == "builtins" and name in _BUILTINS:
        return getattr(builtins, name)
    if module.startswith("opconform."):
        found = getattr(importlib.import_module(module), name, None)
        if found in (_array, _same) or (isinstance(found, type) and _is_record(found)):
            return found
    raise pickle.UnpicklingError(f"{module}.{name} is no part of a message")


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in "fiubc":
            is_large = value.nbytes >= _LARGE
            data = pickle.PickleBuffer(np.ascontiguousarray(value).data) if is_large else value.tobytes()
            return _array, (value.dtype.str, value.shape, data)
        kind = value if isinstance(value, type) else type(value)
        if _is_record(kind) or kind in (slice, range, type(...)) or value is _array or value is _same:
            return NotImplemented
        if isinstance(value, np.generic):
            return _same, (value.item(),)
        for plain in _PLAIN:
            if isinstance(value, plain):
                return _same, (plain(value),)
        raise TypeError(f"a {type(value).__name__} cannot be sent to a backend")


class _Unpickler(pickle.Unpickler):
    find_class = staticmethod(_find)


def pieces(message: Any, canonical: bool = False) -> list[Any]:
    """The bytes of a message, in which large arrays are not copied: each follows the pickle as it is."""
    body = io.BytesIO()
    large: list[pickle.PickleBuffer] = []
    pickler = _Pickler(body, _VERSION, buffer_callback=large.append)
    pickler.fast = canonical
    pickler.dump(message)
    views = [buffer.raw() for buffer in large]
    head = _LENGTH.pack(body.tell()) + body.getvalue()
    return [head, *(piece for view in views for piece in (_LENGTH.pack(len(view)), view))]


def encode(message: Any, canonical: bool = False) -> bytes:
    """With `canonical`, equal messages give equal bytes, whichever of their parts are one object."""
    return b"".join(pieces(message, canonical))


def decode(read: Callable[[int], Any]) -> Any:
    """One message, with read-only arrays. `read(n)` gives n bytes, or fewer at the end."""

    def exactly(count: int) -> Any:
        data = read(count)
        if len(data) < count:
            raise EOFError
        return data

    def following() -> Iterator[Any]:
        while True:
            yield memoryview(exactly(*_LENGTH.unpack(exactly(_LENGTH.size)))).toreadonly()

    rest = following()
    return _Unpickler(io.BytesIO(next(rest)), buffers=rest).load()
