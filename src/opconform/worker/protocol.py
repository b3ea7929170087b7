"""Messages as a JSON header and raw array bytes. Pickles would not cross NumPy's major versions."""

from __future__ import annotations

import json
import struct
from typing import Any, Callable

import numpy as np

_LENGTHS = struct.Struct("<QQ")
_TAG = "\0"
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_SCALARS = frozenset([str, int, float, bool, type(None)])


def encode(message: Any) -> bytes:
    """JSON's values, and arrays, tuples, slices, ranges and Ellipsis."""
    chunks: list[bytes] = []
    # Equal contents are sent once.
    starts: dict[bytes, int] = {}
    size = 0

    def plain(value: Any) -> Any:
        nonlocal size
        # Most values are scalars, and a call for each would be most of the cost.
        if isinstance(value, dict):
            if _TAG in value or not all(isinstance(key, str) for key in value):
                return {_TAG: ["dict", plain([list(item) for item in value.items()])]}
            return {key: item if type(item) in _SCALARS else plain(item) for key, item in value.items()}
        if isinstance(value, list):
            return [item if type(item) in _SCALARS else plain(item) for item in value]
        if isinstance(value, np.ndarray) and value.dtype.kind in "fiubc":
            data = value.tobytes()
            if data not in starts:
                starts[data] = size
                chunks.extend([data, bytes(-len(data) % 16)])
                size += len(data) + len(chunks[-1])
            return {_TAG: ["array", value.dtype.str, value.shape, starts[data]]}
        if isinstance(value, tuple):
            return {_TAG: ["tuple", [plain(item) for item in value]]}
        if isinstance(value, (slice, range)):
            return {_TAG: [type(value).__name__, *map(plain, (value.start, value.stop, value.step))]}
        if isinstance(value, np.generic):
            return value.item()
        if value is None or isinstance(value, (str, int, float)):
            return value
        if value is Ellipsis:
            return {_TAG: ["ellipsis"]}
        raise TypeError(f"a {type(value).__name__} cannot be sent to a backend")

    header = _JSON.encode(plain(message)).encode()
    return b"".join([_LENGTHS.pack(len(header), size), header, *chunks])


def decode(read: Callable[[int], Any]) -> Any:
    """One message, with read-only arrays. `read(n)` gives n bytes, or fewer at the end."""

    def exactly(count: int) -> Any:
        data = read(count)
        if len(data) < count:
            raise EOFError
        return data

    header_size, size = _LENGTHS.unpack(exactly(_LENGTHS.size))
    header, payload = exactly(header_size), exactly(size)
    makers: dict[str, Callable[..., Any]] = {
        "array": lambda dtype, shape, start: np.ndarray(shape, dtype, payload, start),
        "dict": dict,
        "tuple": tuple,
        "slice": slice,
        "range": range,
        "ellipsis": lambda: Ellipsis,
    }
    return json.loads(header, object_hook=lambda d: makers[d[_TAG][0]](*d[_TAG][1:]) if _TAG in d else d)
