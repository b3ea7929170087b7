"""What users' specs depend on beside their own text: the modules and the files that they read."""

import functools
import sys

from opconform.definition.guard import spec_frames
from opconform.spec.op import Spec
from opconform.worker.reads import READS

_modules: set[str] = set()


@functools.cache
def imports(spec: Spec) -> bool:
    """Whether a user's spec may use modules beyond `np` and `ref`."""
    if spec.is_in_catalogue:
        return False
    return bool(spec.helpers) or "import" in spec.model.model_dump_json(exclude={"bindings", "summary"})


def listen(spec: Spec) -> None:
    """Before the spec's code runs."""
    if not spec.is_in_catalogue:
        READS.listen(lambda _: bool(spec_frames(sys._getframe())))


def stamps(spec: Spec) -> list[tuple[str, str]]:
    """Of all that the spec's code may have read so far."""
    if spec.is_in_catalogue:
        return []
    # Importing a module that is loaded already opens no file.
    for name in sys.modules.keys() - _modules if imports(spec) else ():
        _modules.add(name)
        if isinstance(file := getattr(sys.modules.get(name), "__dict__", {}).get("__file__"), str):
            READS.add(file)
    return sorted(READS.stamps)
