"""Finding all that a worker started, even what has left its process group, as a daemon does."""

from __future__ import annotations

import contextlib
import resource
import secrets

# RLIMIT_LOCKS, which Linux no longer enforces. Every descendant inherits it, and /proc shows it.
_UNUSED_LIMIT = 10

# A shell script. At a line or the end of its input, it kills process group $1 and all that has mark $2.
# It looks twice, since a process may fork between being found and being killed.
GUARD = r"""
read _
kill -s KILL -- "-$1"
for _ in 1 2; do
    for file in $(grep -ls "^Max file locks  *$2 " /proc/[0-9]*/limits); do
        file=${file#/proc/}
        kill -s KILL "${file%/limits}"
    done
done
"""


def mark(pid: int) -> int:
    """Gives a process, and all that it will start, a number that no other has. Only Linux keeps it."""
    number = 1 << 61 | secrets.randbits(60)
    with contextlib.suppress(AttributeError, OSError, ValueError):
        resource.prlimit(pid, _UNUSED_LIMIT, (number, resource.RLIM_INFINITY))
    return number
