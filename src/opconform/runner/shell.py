"""The variables of the user's shell that can change a verdict, so that none does so unseen."""

import os
import shlex
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from opconform.spec.backend import Backend

# Read by what any backend stands on. Python drops its assertions under the first; the rest choose kernels.
_COMMON = (
    "PYTHONOPTIMIZE",
    "NPY_*ABLE_CPU_FEATURES",
    "NPY_PROMOTION_STATE",
    "OPENBLAS_CORETYPE",
    "MKL_CBWR",
    "MKL_ENABLE_INSTRUCTIONS",
    "ONEDNN_*",
    "DNNL_*",
    "NVIDIA_TF32_OVERRIDE",
)


def notices(backends: Iterable[Backend]) -> Iterator[str]:
    readers: dict[tuple[str, bool], list[str]] = {}
    for backend in backends:
        patterns = [*_COMMON, *(pattern for layer in backend.layers for pattern in layer.model.reads_env)]
        own = backend.merged("env")
        for name, value in sorted(os.environ.items()):
            if value and value != own.get(name) and any(fnmatchcase(name, each) for each in patterns):
                readers.setdefault((f"{name}={shlex.quote(value)}", name in own), []).append(backend.name)
    for (setting, is_replaced), names in readers.items():
        effect = "is replaced by the backend's own `env` for" if is_replaced else "can change the results of"
        yield f"Your environment's {setting} {effect} {', '.join(names)}."
