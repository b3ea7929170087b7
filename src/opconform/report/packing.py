"""Rows in the form that the page reads: compressed columns, and notes that it unpacks when it needs them."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from opconform.report.items import RANK, telling_ratio
from opconform.report.text import LONGEST_MESSAGE, LONGEST_TRACEBACK, clip
from opconform.results import Detail, Row

# The bytes that messages and heat maps may take. Past it the least important are left out.
ROOM = 6_000_000

_DETAIL = TypeAdapter(Detail)


def pack(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


def pack_column(values: Sequence[int]) -> dict[str, Any]:
    array = np.array(values, np.min_scalar_type(max(values, default=0)).newbyteorder("<"))
    return {"bytes": array.itemsize, "data": pack(array.tobytes())}


def pack_ratios(rows: Sequence[Row]) -> str:
    """As float32, with NaN for none."""
    with np.errstate(over="ignore"):
        return pack(np.array([telling_ratio(row) for row in rows], float).astype("<f4").tobytes())


def encode(values: Sequence[Any], order: Iterable[Any] = ()) -> tuple[list[Any], list[int]]:
    """The distinct values, those of `order` first, and each value's place among them."""
    places = {value: place for place, value in enumerate(dict.fromkeys([*order, *values]))}
    return list(places), [places[value] for value in values]


def pack_json(value: Any) -> str:
    return pack(json.dumps(value, separators=(",", ":")).encode())


@dataclass(frozen=True)
class Notes:
    # Each is a packed list.
    tables: dict[str, str]
    # Of each row in its table: 0 for no note, 1 for one that did not fit, and from 2 for the list's own.
    places: list[int]


def pack_notes(rows: Sequence[Row], changes: Mapping[int, str], urgent: set[int]) -> tuple[Notes, Notes]:
    """The texts, in the one table "" since a search reads them all; and the details, in a table an op.

    Every op x backend x check keeps its first notes before any keeps more, and new failures go first.
    """
    seen: Counter[tuple[Any, ...]] = Counter()
    queue = []
    noted = [i for i, row in enumerate(rows) if row.message or row.traceback or row.detail or i in changes]
    for i in sorted(noted, key=lambda i: (i not in urgent, len(rows[i].variant), len(rows[i].case))):
        group = (*rows[i].key[:3], rows[i].status)
        seen[group] += 1
        queue.append((seen[group], i not in urgent, RANK[rows[i].status], i))
    order = [i for *_, i in sorted(queue)]
    details = {i: (rows[i].op, _DETAIL.dump_json(d).decode()) for i in order if (d := rows[i].detail)}
    texts = _fitted({i: ("", _texts(rows[i], changes.get(i))) for i in order}, len(rows), ROOM // 2)
    return texts, _fitted(details, len(rows), ROOM - _size(texts.tables))


def _fitted(notes: Mapping[int, tuple[str, str]], count: int, room: int) -> Notes:
    """`notes` gives some rows' table and JSON, the most important first."""
    distinct = list(dict.fromkeys(notes.values()))
    while True:
        tables: dict[str, dict[str, int]] = {}
        for name, text in distinct:
            table = tables.setdefault(name, {})
            table[text] = len(table) + 2
        packed = {name: pack(f"[{','.join(table)}]".encode()) for name, table in tables.items()}
        if (size := _size(packed)) <= room:
            break
        del distinct[int(len(distinct) * 0.95 * room / size) :]

    places = [0] * count
    for i, (name, text) in notes.items():
        places[i] = tables.get(name, {}).get(text, 1)
    return Notes(packed, places)


def _size(tables: Mapping[str, str]) -> int:
    return sum(map(len, tables.values()))


def _texts(row: Row, change: str | None) -> str:
    message, note = (clip(text or "", LONGEST_MESSAGE) for text in (row.message, change))
    return json.dumps([message, clip(row.traceback or "", LONGEST_TRACEBACK), note])
