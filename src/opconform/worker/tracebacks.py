"""An exception's traceback as text, which can leave the worker."""

from __future__ import annotations

import re
import traceback
from types import FrameType

# The modules that only carry a call to the kernel. The in-house kernels are code under test.
_HARNESS = re.compile(r"opconform\.(?!kernels)|adapter_\d+$")
_HEADING = "Traceback (most recent call last):\n"
# In characters. The caller's own code comes first and the cause last, with a framework's frames between.
_HEAD, _TAIL = 2000, 6000


def text_of(error: BaseException) -> str:
    """The exceptions that led to `error`, then its own frames."""
    found = traceback.TracebackException.from_exception(error, lookup_lines=False)
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    found.stack[:] = [entry for entry, frame in zip(found.stack, frames) if not _is_harness(frame)]
    parts = [part for part in found.format() if part != _HEADING]
    text = "".join(parts[: -len(list(found.format_exception_only()))]).rstrip()
    if len(text) <= _HEAD + _TAIL:
        return text
    return "\n".join([text[:_HEAD].rpartition("\n")[0], "  [...]", text[-_TAIL:].partition("\n")[2]])


def _is_harness(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    # A binding that stands in no file was written by the harness.
    return bool(_HARNESS.match(module)) or (module == "snippet" and frame.f_code.co_filename.startswith("<"))
