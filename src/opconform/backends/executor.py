"""All that the runner needs of whatever makes a backend's calls."""

import math
from collections.abc import Callable
from typing import Protocol

from opconform.spec.backend import Backend
from opconform.worker.messages import Abilities, Reply, Request


class Executor(Protocol):
    """Both members below raise Unavailable if the backend cannot start."""

    backend: Backend

    @property
    def abilities(self) -> Abilities: ...

    def submit(self, request: Request, patience: float = math.inf) -> Callable[[], Reply]:
        """Starts a call once the last has ended, and gives the function that waits for its reply.

        A call that takes more than `patience` seconds may be given up.
        """
