"""One worker process: requests with a deadline, and an account of its death."""

import contextlib
import fcntl
import os
import select
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil

from opconform.files import PACKAGE
from opconform.worker import protocol
from opconform.worker.marks import GUARD, mark

_TAIL = 1500
# Enough for the stacks that Python prints as it dies, and for what came before them.
_KEPT = 1 << 16
# Of the stack that died, whose innermost calls come first.
_STACK = 400
# At the usual 64 KiB, a large tensor wakes both sides thousands of times.
_PIPE = 1 << 20


class Crash(Exception):
    """The worker died or timed out, and is gone."""


class TimedOut(Crash):
    pass


class Process:
    """Frameworks print, so the protocol has pipes of its own, and only the end of the output is kept."""

    def __init__(self, python: Path, env: Mapping[str, str]) -> None:
        their_in, self._requests = os.pipe()
        self._replies, their_out = os.pipe()
        self._open = contextlib.ExitStack()
        for fd in (self._requests, self._replies):
            self._open.callback(os.close, fd)
            # Linux alone can widen a pipe, and limits how many one user may.
            with contextlib.suppress(AttributeError, OSError):
                fcntl.fcntl(fd, fcntl.F_SETPIPE_SZ, _PIPE)
        try:
            self._child = subprocess.Popen(
                [python, PACKAGE / "worker" / "__main__.py", str(their_in), str(their_out)],
                env=env,
                pass_fds=(their_in, their_out),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                # Its own group: Ctrl-C reaches only us, and one signal ends all that it started.
                start_new_session=True,
            )
        except OSError as error:
            self._open.close()
            raise Crash(f"{python} cannot be run: {error.strerror}") from None
        finally:
            os.close(their_in)
            os.close(their_out)
        # A kernel that hangs never sees its pipe close. This does, even when we are killed outright.
        guard = subprocess.Popen(
            ["/bin/sh", "-c", GUARD, "guard", str(self._child.pid), str(mark(self._child.pid))],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._open.callback(guard.communicate, b"\n")
        self._usage = psutil.Process(self._child.pid)
        assert self._child.stdout
        self._output = self._open.enter_context(self._child.stdout).fileno()
        self._tail = b""
        self._poll = select.poll()
        for fd in (self._replies, self._output):
            self._poll.register(fd, select.POLLIN)
        os.set_blocking(self._requests, False)

    @property
    def memory(self) -> int:
        """Resident bytes. Its peak would not do, since that starts from the peak of ours."""
        try:
            return int(self._usage.memory_info().rss)
        except psutil.Error:
            return 0

    def send(self, pieces: Sequence[Any], timeout: float) -> None:
        self._tail, self._timeout = b"", timeout
        with self._in_time():
            for piece in pieces:
                self._write(memoryview(piece))

    def receive(self) -> Any:
        with self._in_time():
            return protocol.decode(self._read)

    @contextlib.contextmanager
    def _in_time(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._timeout
        try:
            yield
        except (EOFError, BrokenPipeError):
            raise Crash(self._death()) from None
        except BaseException:
            self.close()
            raise

    def _write(self, data: memoryview) -> None:
        while data:
            try:
                data = data[os.write(self._requests, data) :]
            except BlockingIOError:
                self._poll.register(self._requests, select.POLLOUT)
                self._wait_for(self._requests)
                self._poll.unregister(self._requests)

    def _read(self, count: int) -> bytearray:
        rest = memoryview(data := bytearray(count))
        while rest:
            self._wait_for(self._replies)
            if not (got := os.readv(self._replies, [rest])):
                raise EOFError
            rest = rest[got:]
        return data

    def _wait_for(self, fd: int) -> None:
        while fd not in (ready := self._drain(200)):
            if time.monotonic() > self._deadline:
                raise TimedOut(self._with_output(f"timed out after {self._timeout:g} s"))
            # A child of the worker may keep the pipes open.
            if self._replies not in ready and self._child.poll() is not None:
                raise EOFError

    def _drain(self, milliseconds: int) -> dict[int, int]:
        ready = dict(self._poll.poll(milliseconds))
        if self._output in ready:
            if chunk := os.read(self._output, 1 << 16):
                self._tail = (self._tail + chunk)[-_KEPT:]
            else:
                self._poll.unregister(self._output)
        return ready

    def _death(self) -> str:
        for _ in range(100):
            if self._output not in self._drain(0) and self._child.poll() is not None:
                break
            time.sleep(0.01)
        self.close()
        code = self._child.returncode
        how = (
            f"was killed by {signal.Signals(-code).name}"
            if -code in set(signal.Signals)
            else f"exited with code {code}"
        )
        return self._with_output(
            f"the worker {how}{', perhaps for its memory' if code == -signal.SIGKILL else ''}"
        )

    def _with_output(self, message: str) -> str:
        # The cause is printed before the stacks, which may be long.
        before, fatal, stacks = self._tail.decode(errors="replace").partition("Fatal Python error")
        what, _, stacks = stacks.partition("\nExtension modules:")[0].partition("\n")
        innermost = stacks[max(stacks.find("Current thread"), 0) :][:_STACK].rpartition("\n")[0]
        output = f"{(before + fatal + what)[-_TAIL:]}\n{innermost}".strip()
        return f"{message}; its last output:\n{output}" if output else message

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._open.close()
