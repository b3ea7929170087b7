"""The sharpness of one op, and of many, as text."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from opconform.tools.audit.sharpness import Setup, Sharpness
from opconform.tools.audit.widths import SIZES

# In units of u. FlashAttention's tests catch an error of this size, so an op that lets it pass is named.
BLUNT = 8
_LABEL, _CELL = 42, 18


def of_op(found: Sharpness, verbose: bool) -> Iterator[str]:
    if found.errors:
        yield _line("  smallest scale error caught", SIZES)
    for setup, by_size in found.errors.items():
        yield _line(f"  {_label(setup)}", [_in_u(by_size[s].caught) if s in by_size else "-" for s in SIZES])
        for one in by_size.values() if verbose else ():
            yield f"    {one.case.id}: {one.tensor}: {_in_u(one.caught)}, resolution {one.claimed:.3g}u"
    if found.planted:
        yield f"  {_lost([found])}"
    yield from (f"  the control fails: {alarm}" for alarm in found.false_alarms)
    yield from (f"  survivor: {mutant}, and {case.id} passes" for mutant, case in found.escapes)


def of_all(found: Sequence[Sharpness]) -> Iterator[str]:
    errors: dict[Setup, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    blunt: dict[Setup, list[str]] = defaultdict(list)
    for op in found:
        for setup, by_size in op.errors.items():
            for size, one in by_size.items():
                errors[setup][size].append(one.caught)
            over = [f"{size}: {_in_u(one.caught)}" for size, one in by_size.items() if one.caught > BLUNT]
            blunt[setup] += [f"{op.op} ({'; '.join(over)})"] * bool(over)
    if errors:
        yield _line("median / 90th percentile (ops)", SIZES)
        yield from (_line(_label(setup), [_spread(errors[setup][s]) for s in SIZES]) for setup in errors)
        yield from (f"over {BLUNT}u in {_label(s)}: {', '.join(ops)}" for s, ops in blunt.items() if ops)
        yield _lost(found)


def _lost(found: Sequence[Sharpness]) -> str:
    rows = sum((op.planted for op in found), Counter[str]())
    counts = ", ".join(f"{rows[status]} {status}" for status in ("fail", "inconclusive", "pass"))
    spared = sum(op.negligible for op in found)
    return f"zero or missing gradients: {rows.total()} planted: {counts}; {spared} negligible ones left alone"


def _spread(errors: Sequence[float]) -> str:
    if not errors:
        return "-"
    # Each is a value that some op has, and never less than an interpolated one.
    median, high = np.quantile(errors, [0.5, 0.9], method="higher")
    return f"{_in_u(median)} / {_in_u(high)} ({len(errors)})"


def _label(setup: Setup) -> str:
    return f"{setup.dtype} {setup.quantity}" + f", computes_in {setup.computes_in}" * bool(setup.computes_in)


def _in_u(error: float) -> str:
    return f"{error:g}u" if error < math.inf else "none"


def _line(label: str, cells: Sequence[str]) -> str:
    return label.ljust(_LABEL) + "".join(cell.rjust(_CELL) for cell in cells)
