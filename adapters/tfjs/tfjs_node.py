"""One Node process for the life of a worker."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any, Mapping

from opconform.worker.adapter import Unavailable


class Node:
    """Like `opconform.converters.chromium.Chromium`, for the plain JavaScript engine."""

    device = "CPU"

    def __init__(self, bundle: Path, script: Path, options: Mapping[str, Any]) -> None:
        if not shutil.which("node"):
            raise Unavailable("node is not on the PATH", "install Node.js")
        command = ["node", Path(__file__).with_name("under_node.js"), bundle, script, json.dumps(options)]
        self.process: Any = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.started, version = json.loads(self._answer())
        self.versions = {"node": version}

    def ask(self, job: str) -> str:
        # A write to a Node that has ended shows as a missing answer.
        with contextlib.suppress(BrokenPipeError):
            print(job, file=self.process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> str:
        line: str = self.process.stdout.readline()
        if not line:
            # The harness records a crash, and starts a new worker.
            print(f"Node ended with code {self.process.wait()}", flush=True)
            os._exit(1)
        return line
