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
import numpy as np

from opconform.cases.data import draw_operands, drawn_elements
from opconform.definition import dependencies
from opconform.definition.scope import scope
from opconform.errors import InputError
from opconform.files import PACKAGE, cache_dir, replace_file
from opconform.ids import Case
from opconform.lowering.written import reference_outputs, tracer_digest
from opconform.oracle.expected import USUAL, expect
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec
from opconform.worker import protocol, reads

DEFAULT_LIMIT_MB = 2048
# Enough for all the cases of an op, whose checks run one after another.
_MEMORY_BYTES = 128 << 20
# A few larger entries would push all others off the disk.
_LARGEST_ENTRY = 64 << 20
# Of an input, with its tangent and the targets of four checks.
_BYTES_AN_ELEMENT = 128
# Listing a full cache takes a second, so a run does that only after this long, or if it added this share.
_PRUNE_SECONDS, _PRUNE_SHARE = 600, 0.05
# The keys of a spec that no case's expected values depend on. A new key counts until it is listed here.
_NO_PART = {"summary", "family", "params", "blocks", "where", "fixed", "helpers", "bindings", "dtypes"}
_NO_PART |= {"cases", "grids", "invalid", "identities", "bench", "names", "description"}


@functools.cache
def _code_digest() -> bytes:
    folders = "oracle", "definition", "lowering", "spec"
    sources = [path for name in folders for path in sorted((PACKAGE / name).rglob("*.py"))]
    sources += [PACKAGE / "cases" / name for name in ("data.py", "regimes.py", "extremes.py")]
    versions = [importlib.metadata.version(name) for name in ("numpy", "scipy", "autograd", "ml_dtypes")]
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
    helpers = [(path.stem, source) for path, source in spec.helpers.items()]
    # Two projects may have the same spec beside different modules.
    place = str(spec.document.path.resolve()) if dependencies.imports(spec) else ""
    parts = [spec.model.model_dump_json(exclude=_NO_PART), spec.defaults, tracer_digest(spec), helpers, place]
    return hashlib.sha256(_code_digest() + repr(parts).encode()).digest()


@dataclass(frozen=True)
class _Entry:
    expected: Expected
    # Of the files that a user's spec read. Where there are any, `probe` is that of the function below.
    stamps: list[tuple[str, str]]
    probe: bytes


def _probe(spec: Spec, case: Case, seed: int) -> bytes:
    """A digest of the inputs and outputs, for what no file shows, such as an environment variable."""
    try:
        operands = draw_operands(spec, case, seed)
        names = scope(spec, case.settings) | operands.inputs(spec)
        outputs = reference_outputs(spec, names, operands.dtypes)
    except InputError:
        return b""
    arrays = [*operands.arrays.values(), *map(np.asarray, outputs)]
    # Exact integers are Python's, of any size.
    arrays = [array.astype(str) if array.dtype == object else array for array in arrays]
    return hashlib.sha256(protocol.encode(arrays, canonical=True)).digest()


def _pack(entry: _Entry) -> bytes:
    body = protocol.encode(entry)
    return body + zlib.crc32(body).to_bytes(4)


def _unpack(content: bytes) -> _Entry | None:
    """None for a damaged entry."""
    if len(content) <= 4 or zlib.crc32(memoryview(content)[:-4]).to_bytes(4) != content[-4:]:
        return None
    found: _Entry = protocol.decode(io.BytesIO(content).read)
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
                self._compute(key)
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
                and not _is_large(key)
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
        dependencies.listen(key.spec)
        with contextlib.suppress(OSError):
            if (entry := _unpack(path.read_bytes())) and _is_current(entry, key):
                self._remember(key, entry.expected)
                os.utime(path)
        return key in self._recent

    def _write(self, key: _Key, path: Path) -> None:
        dependencies.listen(key.spec)
        if self._compute(key).nbytes > _LARGEST_ENTRY:
            return
        stamps = dependencies.stamps(key.spec)
        content = _pack(_Entry(self._recent[key], stamps, _probe(*key[:3]) if stamps else b""))
        self.written += len(content)
        with contextlib.suppress(OSError):
            replace_file(path, content)

    def _compute(self, key: _Key) -> Expected:
        # Or two large cases would be held at once.
        self._make_room(0)
        self._remember(key, expect(*key))
        return self._recent[key]

    def _make_room(self, count: int) -> None:
        while self._recent and self._recent_bytes + count > _MEMORY_BYTES:
            self._recent_bytes -= self._recent.pop(next(iter(self._recent))).nbytes

    def _remember(self, key: _Key, expected: Expected) -> None:
        self._make_room(expected.nbytes)
        self._recent[key] = expected
        self._recent_bytes += expected.nbytes


def _is_large(key: _Key) -> bool:
    """Whether its entry may be too large to keep, so that computing it early would be in vain."""
    with contextlib.suppress(InputError):
        return drawn_elements(key.spec, key.case) * _BYTES_AN_ELEMENT > _LARGEST_ENTRY
    return False


def _is_current(entry: _Entry, key: _Key) -> bool:
    return not entry.stamps or (not reads.changed(entry.stamps) and entry.probe == _probe(*key[:3]))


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
