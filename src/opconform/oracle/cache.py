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

import filelock

from opconform.cases.data import Call
from opconform.errors import InputError
from opconform.files import PACKAGE, cache_dir, replace_file
from opconform.ids import Case
from opconform.oracle.expected import Expected, Target, expect
from opconform.spec.op import Spec
from opconform.worker import protocol

DEFAULT_LIMIT_MB = 2048
_MEMORY_BYTES = 128 << 20


@functools.cache
def _code_digest() -> bytes:
    sources = [path for name in ("oracle", "definition") for path in sorted((PACKAGE / name).glob("*.py"))]
    sources += [PACKAGE / "cases" / name for name in ("data.py", "dtypes.py", "regimes.py")]
    versions = [importlib.metadata.version(name) for name in ("numpy", "scipy", "autograd")]
    digest = hashlib.sha256(repr(versions).encode())
    for path in [
        *sources,
        PACKAGE / "ids.py",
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
        _code_digest() + repr([text, spec.defaults, *spec.helpers.values()]).encode()
    ).digest()


def _pack(expected: Expected) -> bytes:
    targets = {q: {name: vars(t) for name, t in found.items()} for q, found in expected.targets.items()}
    body = protocol.encode(vars(expected) | {"call": vars(expected.call), "targets": targets})
    return body + zlib.crc32(body).to_bytes(4)


def _unpack(content: bytes) -> Expected | None:
    """None for a damaged entry."""
    if len(content) <= 4 or zlib.crc32(memoryview(content)[:-4]).to_bytes(4) != content[-4:]:
        return None
    fields = protocol.decode(io.BytesIO(content).read)
    targets = {q: {name: Target(**t) for name, t in found.items()} for q, found in fields["targets"].items()}
    return Expected(**fields | {"call": Call(**fields["call"]), "targets": targets})


@dataclass
class Oracle:
    """A cache that cannot be read or written only costs time."""

    folder: Path = field(default_factory=lambda: cache_dir() / "oracle")
    # Bytes of the entries that this process computed.
    written: int = 0
    _recent: dict[Path, tuple[Expected, int]] = field(default_factory=dict)
    _recent_bytes: int = 0

    def expected(self, spec: Spec, case: Case, seed: int, narrow_accumulator: bool = False) -> Expected:
        path = self._path(spec, case, seed, narrow_accumulator)
        if path not in self._recent and not self._read(path):
            with _locked(path, wait=True):
                if not self._read(path):
                    self._write(path, expect(spec, case, seed, narrow_accumulator=narrow_accumulator))
        return self._recent[path][0]

    def prepare(self, spec: Spec, cases: Sequence[Case], seed: int) -> None:
        """Computes what no other process is computing, so that parallel runs share an op's cases."""
        for case in cases:
            path = self._path(spec, case, seed, False)
            if path not in self._recent and not os.path.exists(path):
                # A spec's error is raised again, for the row that it belongs to.
                with contextlib.suppress(filelock.Timeout, InputError), _locked(path, wait=False):
                    if not os.path.exists(path):
                        self._write(path, expect(spec, case, seed))

    def prune(self) -> None:
        """Drops the entries used longest ago, down to the size limit."""
        marker, stale = self.folder.with_name("pruned"), True
        with contextlib.suppress(OSError):
            stale = time.time() - marker.stat().st_mtime > 600
        # Listing a full cache takes a second, which a small run should seldom pay.
        if not self.written or not (stale or self.written > size_limit() / 20):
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

    def _path(self, spec: Spec, case: Case, seed: int, narrow_accumulator: bool) -> Path:
        key = hashlib.sha256(
            _spec_digest(spec) + f"{case.id} {seed} {narrow_accumulator}".encode()
        ).hexdigest()
        return self.folder / key[:2] / key[2:32]

    def _read(self, path: Path) -> bool:
        with contextlib.suppress(OSError):
            if expected := _unpack(content := path.read_bytes()):
                self._remember(path, expected, len(content))
                os.utime(path)
        return path in self._recent

    def _write(self, path: Path, expected: Expected) -> None:
        content = _pack(expected)
        self.written += len(content)
        self._remember(path, expected, len(content))
        with contextlib.suppress(OSError):
            replace_file(path, content)

    def _remember(self, path: Path, expected: Expected, size: int) -> None:
        while self._recent and self._recent_bytes + size > _MEMORY_BYTES:
            self._recent_bytes -= self._recent.pop(next(iter(self._recent)))[1]
        self._recent[path] = expected, size
        self._recent_bytes += size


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
