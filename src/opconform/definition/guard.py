"""A spec's code runs in the harness. This keeps it from hanging a run, or from ending one with code 0."""

import contextlib
import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import NoReturn

from opconform.errors import InputError

# A name in the globals of every helper module.
HELPER = "__opconform_helper__"
_LONGEST_TICK = 1.0
# A limit past this is taken for none, since timers cannot hold every number.
_LONGEST_LIMIT = 1e6
# Of CPU time beyond the limit, for each core, before a process that no longer runs Python is killed.
_GRACE_SECONDS = 10.0


class Runaway(InputError):
    """A spec's code did not end, or tried to end the process. Its other cases are not worth trying."""


class _Stop(BaseException):
    """Not an Exception, so that it passes through the spec's code, and through what blames one case."""


def spec_frames(frame: FrameType | None) -> list[FrameType]:
    """Those of a spec's code in this stack, innermost first. None while that code waits for a backend."""
    found = []
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module == "snippet" or HELPER in frame.f_globals:
            found.append(frame)
        elif module.startswith("opconform.backends."):
            return []
        frame = frame.f_back
    return found


@contextlib.contextmanager
def guarded(seconds: float) -> Iterator[None]:
    """Raises Runaway if one evaluation of a spec's code takes longer than this, or exits."""
    # Only the main thread can be interrupted.
    is_timed = threading.current_thread() is threading.main_thread() and seconds < _LONGEST_LIMIT
    try:
        with _refusing_exit(), _ticking(_Watch(seconds)) if is_timed else contextlib.nullcontext():
            yield
    except _Stop as stop:
        raise Runaway(str(stop)) from None


def _place(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


@contextlib.contextmanager
def _refusing_exit() -> Iterator[None]:
    real, pid = os._exit, os.getpid()

    def refuse(status: int) -> NoReturn:
        if os.getpid() == pid and (frames := spec_frames(sys._getframe())):
            raise _Stop(f"{_place(frames[0])}: called os._exit({status})")
        real(status)

    os._exit = refuse
    try:
        yield
    except SystemExit as error:
        *_, (innermost, _) = traceback.walk_tb(error.__traceback__)
        if not (frames := spec_frames(innermost)):
            raise
        raise _Stop(f"{_place(frames[0])}: called sys.exit({error.code!r})") from None
    finally:
        os._exit = real


class _Watch:
    """Samples the stack, so that the evaluations themselves, of which there are millions, pay nothing."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._evaluation: FrameType | None = None
        self._since = 0.0

    def look(self, _: int = 0, frame: FrameType | None = None) -> None:
        frames = spec_frames(frame)
        if not frames or frames[-1] is not self._evaluation:
            self._evaluation, self._since = frames[-1] if frames else None, time.monotonic()
        elif time.monotonic() - self._since > self.seconds:
            raise _Stop(f"{_place(frames[0])}: timed out after {self.seconds:g} s; see --call-timeout")
        # A loop in C runs no handler, and one in Python may catch _Stop. Either leaves this timer to run out.
        signal.setitimer(signal.ITIMER_VIRTUAL, (self.seconds + _GRACE_SECONDS) * (os.cpu_count() or 1))


@contextlib.contextmanager
def _ticking(watch: _Watch) -> Iterator[None]:
    """With SIGURG, which does no harm when it comes late, and leaves SIGALRM to pytest-timeout."""
    done = threading.Event()

    def tick(thread: int) -> None:
        while not done.wait(min(watch.seconds / 4, _LONGEST_TICK)):
            signal.pthread_kill(thread, signal.SIGURG)

    with contextlib.ExitStack() as undo:
        faulthandler.register(signal.SIGVTALRM, file=2, all_threads=False, chain=True)
        undo.callback(faulthandler.unregister, signal.SIGVTALRM)
        undo.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        undo.callback(
            signal.signal, signal.SIGURG, signal.signal(signal.SIGURG, watch.look) or signal.SIG_DFL
        )
        undo.callback(done.set)
        watch.look()
        threading.Thread(target=tick, args=(threading.get_ident(),), daemon=True).start()
        yield
