"""Exported graphs by key. Exporting costs far more than running, and several backends run the same graphs."""

from __future__ import annotations

import contextlib
import os
import uuid
import zlib
from collections.abc import Callable
from pathlib import Path

from opconform.worker.adapter import Unsupported

_KEPT = 64
_GRAPH, _LACK = b"G", b"L"


class Store:
    """Also keeps an exporter's word that it lacks an op. A store that cannot be used only costs time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.recent: dict[str, bytes] = {}

    def get(self, key: str, export: Callable[[], bytes], persist: bool) -> bytes:
        entry = self.recent.pop(key, None) or (self._read(key) if persist else None)
        if entry is None:
            try:
                entry = _GRAPH + export()
            except Unsupported as lack:
                entry = _LACK + str(lack).encode(errors="backslashreplace")
            if persist:
                self._write(key, entry)
        self.recent[key] = entry
        if len(self.recent) > _KEPT:
            del self.recent[next(iter(self.recent))]
        if entry.startswith(_LACK):
            raise Unsupported(entry[1:].decode())
        return entry[1:]

    def _read(self, key: str) -> bytes | None:
        # zlib's checksum shows a damaged file.
        with contextlib.suppress(OSError, zlib.error):
            os.utime(self.folder / key)
            return zlib.decompress((self.folder / key).read_bytes())
        return None

    def _write(self, key: str, entry: bytes) -> None:
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.folder / uuid.uuid4().hex
            draft.write_bytes(zlib.compress(entry))
            draft.replace(self.folder / key)
