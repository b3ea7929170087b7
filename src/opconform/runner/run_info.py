"""When, where and how a run was made."""

import platform
import socket
import time
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from opconform import __version__
from opconform.results import RunInfo
from opconform.runner.options import Options


def run_info(options: Options, started: float) -> RunInfo:
    """Of a run that ends now."""
    return RunInfo(
        host=socket.gethostname(),
        started=datetime.fromtimestamp(started, UTC).isoformat(timespec="seconds"),
        seconds=round(time.time() - started, 1),
        tier=options.tier,
        seed=options.seed,
        processor=processor(),
        platform=platform.platform(),
        versions={"opconform": __version__, "python": platform.python_version(), "numpy": np.__version__},
        settings=options.settings(),
    )


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text(errors="replace").splitlines() if info.exists() else []
    return next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")),
        platform.machine(),
    )
