"""Rows in the form that the page reads: compressed columns, and notes that it unpacks an op at a time."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from opconform.report.items import RANK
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
        return pack(np.array([row.ratio for row in rows], float).astype("<f4").tobytes())


def encode(values: Sequence[Any], order: Iterable[Any] = ()) -> tuple[list[Any], list[int]]:
    """The distinct values, those of `order` first, and each value's place among them."""
    places = {value: place for place, value in enumerate(dict.fromkeys([*order, *values]))}
    return list(places), [places[value] for value in values]


def pack_notes(
    rows: Sequence[Row], changes: Mapping[int, str], urgent: set[int]
) -> tuple[dict[str, str], list[int]]:
    """Each op's packed notes, and each row's place in them: 0 for no note, 1 for one that did not fit.

    Every op x backend x check keeps its first notes before any keeps more, and new failures go first.
    """
    seen: Counter[tuple[Any, ...]] = Counter()
    queue = []
    noted = [i for i, row in enumerate(rows) if row.message or row.cause or row.detail or i in changes]
    for i in sorted(noted, key=lambda i: (i not in urgent, len(rows[i].variant), len(rows[i].case))):
        group = (*rows[i].key[:3], rows[i].status)
        seen[group] += 1
        queue.append((seen[group], i not in urgent, RANK[rows[i].status], i))

    texts = {i: _note(rows[i], changes.get(i)) for *_, i in sorted(queue)}
    distinct = list(dict.fromkeys((rows[i].op, text) for i, text in texts.items()))
    while True:
        tables: dict[str, dict[str, int]] = {}
        for op, text in distinct:
            table = tables.setdefault(op, {})
            table[text] = len(table) + 2
        packed = {op: pack(f"[{','.join(table)}]".encode()) for op, table in tables.items()}
        size = sum(map(len, packed.values()))
        if size <= ROOM:
            break
        del distinct[int(len(distinct) * 0.95 * ROOM / size) :]

    places = [0] * len(rows)
    for i, text in texts.items():
        places[i] = tables.get(rows[i].op, {}).get(text, 1)
    return packed, places


def _note(row: Row, change: str | None) -> str:
    texts = [clip(text or "", LONGEST_MESSAGE) for text in (row.message, row.cause, change)]
    words = json.dumps([*texts, clip(row.traceback or "", LONGEST_TRACEBACK)])
    return f"[{words},{_DETAIL.dump_json(row.detail).decode() if row.detail else 'null'}]"
