"""Each case's oracle, computed once for all backends, processes and runs."""

import contextlib
import functools
import hashlib
import importlib.metadata
import io
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import filelock

from opconform.errors import InputError
from opconform.files import PACKAGE, cache_dir, replace_file
from opconform.ids import Case
from opconform.lowering.written import tracer_digest
from opconform.oracle.expected import USUAL, expect
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec
from opconform.worker import protocol

DEFAULT_LIMIT_MB = 2048
# Enough for all the cases of an op, whose checks run one after another.
_MEMORY_BYTES = 128 << 20
# Listing a full cache takes a second, so a run does that only after this long, or if it added this share.
_PRUNE_SECONDS, _PRUNE_SHARE = 600, 0.05


@functools.cache
def _code_digest() -> bytes:
    sources = [path for name in ("oracle", "definition") for path in sorted((PACKAGE / name).glob("*.py"))]
    sources += [PACKAGE / "cases" / name for name in ("data.py", "regimes.py")]
    versions = [importlib.metadata.version(name) for name in ("numpy", "scipy", "autograd")]
    digest = hashlib.sha256(repr(versions).encode())
    for path in [
        *sources,
        *(PACKAGE / name for name in ("checks.py", "dtypes.py", "ids.py")),
        PACKAGE / "worker" / "protocol.py",
        PACKAGE / "worker" / "snippets.py",
    ]:
        digest.update(path.read_bytes())
    return digest.digest()


@functools.cache
def _spec_digest(spec: Spec) -> bytes:
    """Of all that expected values depend on, which leaves out bindings and the choice of cases."""
    text = spec.model.model_dump_json(include={"op", "let", "inputs", "reference", "tolerance"})
    return hashlib.sha256(
        _code_digest() + repr([text, spec.defaults, tracer_digest(spec), *spec.helpers.values()]).encode()
    ).digest()


def _pack(expected: Expected) -> bytes:
    body = protocol.encode(expected)
    return body + zlib.crc32(body).to_bytes(4)


def _unpack(content: bytes) -> Expected | None:
    """None for a damaged entry."""
    if len(content) <= 4 or zlib.crc32(memoryview(content)[:-4]).to_bytes(4) != content[-4:]:
        return None
    found: Expected = protocol.decode(io.BytesIO(content).read)
    return found


class _Key(NamedTuple):
    """The arguments of `expect`."""

    spec: Spec
    case: Case
    seed: int
    order: int
    precision: Precision


@dataclass
class Oracle:
    """A cache that cannot be read or written only costs time."""

    # None for cases that will not come again, which are kept in memory alone.
    folder: Path | None = field(default_factory=lambda: cache_dir() / "oracle")
    # Bytes of the entries that this process computed.
    written: int = 0
    _recent: dict[_Key, Expected] = field(default_factory=dict)
    _recent_bytes: int = 0

    def expected(
        self, spec: Spec, case: Case, seed: int, order: int = 2, precision: Precision = USUAL
    ) -> Expected:
        key = _Key(spec, case, seed, order, precision)
        if key not in self._recent:
            if self.folder is None:
                self._remember(key, expect(*key))
            elif not self._read(key, path := _path(self.folder, key)):
                with _locked(path, wait=True):
                    if not self._read(key, path):
                        self._write(key, path)
        return self._recent[key]

    def prepare(self, spec: Spec, cases: Sequence[Case], seed: int, order: int, precision: Precision) -> None:
        """Computes what no other process is computing, so that parallel runs share an op's cases."""
        for key in (_Key(spec, case, seed, order, precision) for case in cases):
            if (
                self.folder
                and key not in self._recent
                and not os.path.exists(path := _path(self.folder, key))
            ):
                # A spec's error is raised again, for the row that it belongs to.
                with contextlib.suppress(filelock.Timeout, InputError), _locked(path, wait=False):
                    if not os.path.exists(path):
                        self._write(key, path)

    def prune(self) -> None:
        """Drops the entries used longest ago, down to the size limit."""
        if self.folder is None or not self.written:
            return
        marker, stale = self.folder.with_name("pruned"), True
        with contextlib.suppress(OSError):
            stale = time.time() - marker.stat().st_mtime > _PRUNE_SECONDS
        if not stale and self.written <= _PRUNE_SHARE * size_limit():
            return
        with contextlib.suppress(OSError):
            marker.touch()
        entries = []
        # Adapters keep what they compile beside the oracle, under the same limit.
        for path in (*self.folder.rglob("*"), *self.folder.with_name("compiled").rglob("*")):
            with contextlib.suppress(OSError):
                entries += [(path.stat(), path)] if path.is_file() else []
        excess = sum(stat.st_size for stat, _ in entries) - size_limit()
        for stat, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
            if excess <= 0:
                break
            excess -= stat.st_size
            with contextlib.suppress(OSError):
                path.unlink()

    def _read(self, key: _Key, path: Path) -> bool:
        with contextlib.suppress(OSError):
            if expected := _unpack(path.read_bytes()):
                self._remember(key, expected)
                os.utime(path)
        return key in self._recent

    def _write(self, key: _Key, path: Path) -> None:
        self._remember(key, expect(*key))
        content = _pack(self._recent[key])
        self.written += len(content)
        with contextlib.suppress(OSError):
            replace_file(path, content)

    def _remember(self, key: _Key, expected: Expected) -> None:
        while self._recent and self._recent_bytes + expected.nbytes > _MEMORY_BYTES:
            self._recent_bytes -= self._recent.pop(next(iter(self._recent))).nbytes
        self._recent[key] = expected
        self._recent_bytes += expected.nbytes


def _path(folder: Path, key: _Key) -> Path:
    name = hashlib.sha256(_spec_digest(key.spec) + repr([key.case.id, *key[2:]]).encode()).hexdigest()
    return folder / f"{name[:2]}/{name[2:32]}"


def size_limit() -> float:
    text = os.environ.get("OPCONFORM_CACHE_MB") or str(DEFAULT_LIMIT_MB)
    try:
        return float(text) * 2**20
    except ValueError:
        raise InputError(f"OPCONFORM_CACHE_MB: '{text}' is not a number of megabytes") from None


@contextlib.contextmanager
def _locked(path: Path, wait: bool) -> Iterator[None]:
    lock = filelock.FileLock(path.with_suffix(".lock"), timeout=-1 if wait else 0)
    try:
        lock.acquire(poll_interval=0.01)
    except filelock.Timeout:
        raise
    except OSError:
        pass
    try:
        yield
    finally:
        lock.release()
        # Whoever still waits on it finds the entry written; at worst one is computed twice.
        with contextlib.suppress(OSError):
            os.unlink(lock.lock_file)
