"""Signs that a spec's cases judge little, read from the oracle's targets on its plain cases."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from opconform.ids import Case
from opconform.oracle.targets import Expected, Target
from opconform.report.text import percent
from opconform.spec.op import Spec

# Of a tensor's elements, and of its values' size.
_UNJUDGED, _LOOSE = 0.25, 0.25


def weaknesses(spec: Spec, plain: Mapping[Case, Expected]) -> Iterator[str]:
    yield from _unread(spec)
    tensors: dict[tuple[str, str], list[Target]] = defaultdict(list)
    for expected in plain.values():
        for quantity, targets in expected.targets.items():
            for name, target in targets.items():
                tensors[quantity, name].append(target)
    for (quantity, name), found in tensors.items():
        unjudged = float(np.mean([np.mean(~np.isfinite(t.tolerance)) for t in found if t.value.size] or [0]))
        # Second derivatives are zero for every linear op.
        if quantity == "backward" and all(np.all(np.abs(t.value) < 1e-12) for t in found):
            yield f"the expected gradient of {name} is all zero"
        if unjudged > _UNJUDGED:
            yield f"{quantity}: {unjudged:.0%} of the elements of {name} are unjudged"
    for dtype in dict.fromkeys(case.dtype for case in plain):
        for quantity in ("forward", "backward"):
            cases = [e.targets.get(quantity, {}) for case, e in plain.items() if case.dtype == dtype]
            for name in dict.fromkeys(name for targets in cases for name in targets):
                found = [targets[name] for targets in cases if name in targets]
                sharpest = min((t.resolution for t in found if t.resolution is not None), default=0)
                if _LOOSE < sharpest < math.inf:
                    yield f"{quantity}: in {dtype} an error of {percent(sharpest)} in {name} would pass"


def _unread(spec: Spec) -> Iterator[str]:
    codes = [spec.reference]
    for name, declared in spec.model.inputs.items():
        codes += spec.input_codes(declared, ("inputs", name))
        codes += [spec.code(declared.value, "inputs", name, "value")] if declared.value else []
    read = spec.params_behind(codes)
    for name in (name for name in spec.defaults if name not in read):
        yield f"param {name} has no effect: neither the reference nor an input reads it"
