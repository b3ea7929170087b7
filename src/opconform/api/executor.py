"""A backend's calls, made in the caller's own process."""

import bdb
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from opconform.api.errors import WrongCall
from opconform.api.subject import Subject
from opconform.spec.backend import Backend
from opconform.worker import jobs, serve
from opconform.worker.messages import Abilities, Crashed, Reply, Request


@dataclass
class InProcess:
    backend: Backend
    subject: Subject

    @cached_property
    def abilities(self) -> Abilities:
        return serve.abilities_of(self.subject.example.host)

    def with_strides(self, request: Request) -> Request:
        tensors = self.subject.example.tensors.items()
        return replace(request, strides={name: t.strides for name, t in tensors if t.strides})

    def submit(self, request: Request, patience: float = math.inf) -> Callable[[], Reply]:
        reply = self._answer(self.with_strides(request))
        return lambda: reply

    def _answer(self, request: Request) -> Reply:
        host = self.subject.example.host
        try:
            with self.subject.example.modules_restored():
                return jobs.compute(host, {"subject": self.subject}, request)
        except (WrongCall, bdb.BdbQuit):
            raise
        except Exception as error:
            if serve.is_spent(host):
                return Crashed(f"the device is unusable after {type(error).__name__}: {error}")
            return jobs.failure(error, request)
