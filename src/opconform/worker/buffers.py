"""Result buffers that the harness owns: NaN beforehand, guarded at both ends, and reused across shapes."""

from __future__ import annotations

import math
from contextlib import contextmanager
from typing import Any, Iterator, Mapping

_GUARD = 256
_SENTINEL = 113


class Overrun(Exception):
    """A kernel wrote outside a buffer."""


class Buffers:
    def __init__(self, xp: Any) -> None:
        self.xp = xp
        self.storage: dict[tuple[int, Any], Any] = {}

    @contextmanager
    def lend(self, wanted: Mapping[str, tuple[Any, Any]]) -> Iterator[dict[str, Any]]:
        """`wanted` maps names to (shape, dtype)."""
        blocks, views = {}, {}
        for position, (name, (shape, dtype)) in enumerate(wanted.items()):
            size, key = math.prod(shape) + 2 * _GUARD, (position, dtype)
            if key not in self.storage or self.storage[key].size < size:
                self.storage[key] = self.xp.empty(size, dtype)
            block = blocks[name] = self.storage[key][:size]
            block[:] = _SENTINEL
            block[_GUARD:-_GUARD] = _SENTINEL if block.dtype.kind in "iub" else math.nan
            views[name] = block[_GUARD:-_GUARD].reshape(shape)
        yield views
        for name, block in blocks.items():
            for side, guard in (("before", block[:_GUARD]), ("after", block[-_GUARD:])):
                if not bool((guard == self.xp.asarray(_SENTINEL).astype(block.dtype)).all()):
                    raise Overrun(f"the kernel wrote {side} the buffer for {name}")
