"""The tightest symptom that explains some failures, with room for other data."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from typing import Any

from opconform.checks import Symptom
from opconform.results import Defect
from opconform.tools.grouping import NUMBERS, Failure

# A ceiling leaves room for another seed or processor, and none for a fault of another order.
HEADROOM = 2
# Zeros have an error of 1, and a negated result one of 2. Errors near those get less room, to keep them out.
GROSS_ERROR, GROSS_HEADROOM = 0.4, 1.25
# Bounds that are within this factor of each other are not worth stating apart.
ALIKE = 4
# Twice a larger number is not finite.
LARGEST = 1e307


def defects_of(failure: Failure) -> list[Defect]:
    """A file without defects tells only of each row's first symptom and its ratio."""
    row = failure.row
    if row.defects:
        return row.defects
    has_errors = failure.symptom is Symptom.VALUE or (row.ratio or 0) > 1
    first = [] if failure.symptom is Symptom.VALUE else [Defect(failure.symptom)]
    return first + [Defect(Symptom.VALUE, ratio=row.ratio)] * has_errors


def is_describable(failure: Failure) -> bool:
    if failure.symptom is Symptom.EXCEPTION:
        return bool(failure.line.strip())
    finite = [d for d in defects_of(failure) if d.symptom is Symptom.VALUE]
    return all(1 < (d.ratio or 0) < LARGEST and 0 <= (d.error or 0) < LARGEST for d in finite)


def symptom_of(failures: Sequence[Failure]) -> dict[str, Any]:
    shown = {defect.symptom for failure in failures for defect in defects_of(failure)}
    found: dict[str, Any] = {str(s): True for s in Symptom if s in shown and s is not Symptom.VALUE}
    if raised := [failure for failure in failures if failure.symptom is Symptom.EXCEPTION]:
        found["exception"] = _pattern(raised)
    return found | bounds_of(failures)


def bounds_of(failures: Sequence[Failure]) -> dict[str, Any]:
    """The keys that an alternative may have too."""
    defects = [(failure.case.dtype, defect) for failure in failures for defect in defects_of(failure)]
    finite = [(dtype, d) for dtype, d in defects if d.symptom is Symptom.VALUE]
    lost = [(dtype, d) for dtype, d in defects if d.symptom is Symptom.NON_FINITE]
    shares = _ceilings([(dtype, d.share) for dtype, d in finite + lost], lambda x: min(HEADROOM * x, 1))
    named = [d.tensor for _, d in defects if d.symptom not in (Symptom.EXCEPTION, Symptom.CRASH)]
    found = {
        "non_finite": bool(lost),
        "tensor": sorted(set(named)) if all(named) else [],
        "max_error": _ceilings([(dtype, d.error) for dtype, d in finite], _above_error),
        "max_ratio": _ceilings([(dtype, d.ratio) for dtype, d in finite], lambda x: HEADROOM * x),
        "max_share": shares if min(shares.values(), default=1) < 1 else {},
    }
    return {key: value for key, value in found.items() if value}


def tighter(own: dict[str, Any], common: dict[str, Any]) -> dict[str, Any]:
    """Those of `own` that say much more than the bounds of more failures do."""
    found = {"non_finite": False} if common.get("non_finite") and own and not own.get("non_finite") else {}
    for key, value in own.items():
        if isinstance(value, dict):
            limits = common.get(key, {})
            is_tighter = any(
                ALIKE * x <= limits.get(dtype, 1 if key == "max_share" else math.inf)
                for dtype, x in value.items()
            )
        else:
            is_tighter = value != common.get(key)
        found |= {key: value} if is_tighter else {}
    return found


def _above_error(error: float) -> float:
    return HEADROOM * error if error < GROSS_ERROR else max(GROSS_HEADROOM * error, HEADROOM * GROSS_ERROR)


def _ceilings(sizes: list[tuple[str, float | None]], above: Callable[[float], float]) -> dict[str, float]:
    """By dtype, rounded up to two digits. Empty if a size is not known."""
    largest: dict[str, float] = {}
    for dtype, size in sizes:
        if not size:
            return {}
        largest[dtype] = max(size, largest.get(dtype, 0))
    up = Context(prec=2, rounding=ROUND_CEILING)
    return {dtype: float(up.plus(Decimal(repr(above(size))))) for dtype, size in sorted(largest.items())}


def _pattern(raised: list[Failure]) -> str:
    """Each wording, with any numbers for its numbers, and the other particulars as they were seen."""
    wordings: defaultdict[tuple[str, ...], list[list[str]]] = defaultdict(list)
    for failure in raised:
        wordings[failure.wording].append(failure.pieces)
    return "|".join(
        "".join(_one_of(set(texts), index % 2 == 1) for index, texts in enumerate(zip(*lines)))
        for lines in wordings.values()
    )


def _one_of(texts: set[str], is_particular: bool) -> str:
    def escaped(text: str) -> str:
        if is_particular and re.fullmatch(NUMBERS, text):
            return r"\d+" if text.isdigit() else r"[-\d, ]+"
        return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)

    choices = sorted(set(map(escaped, texts)))
    return choices[0] if len(choices) == 1 else f"({'|'.join(choices)})"
