"""The targets of outputs that are rounded to another dtype, or that may leave theirs."""

from dataclasses import replace
from typing import Any

import numpy as np

from opconform.definition.tape import recording, slot
from opconform.dtypes import DTYPES
from opconform.oracle.derivatives import Problem
from opconform.oracle.outputs import Output, is_undefined
from opconform.oracle.rounding import is_exact
from opconform.oracle.targets import Target
from opconform.oracle.tolerance import UNJUDGED

# Far below any dtype's last place: only an exact tie may go to either side.
_TIE = 2.0**-50


def finished(target: Target, output: Output, y: Any, problem: Problem, index: int) -> Target:
    """`y` is what the reference returned for it."""
    if output.dtype not in DTYPES:
        undefined = is_undefined(y, output)
        span = target.span if output.is_cast and output.dtype != "int64" else None
        span = span and tuple(np.where(undefined, np.nan, end) for end in span)
        return replace(target, tolerance=np.where(undefined, UNJUDGED, target.tolerance), span=span)
    is_storage = DTYPES[output.dtype].is_storage
    if not (is_storage or output.is_cast):
        return target
    if np.asarray(y).dtype.kind not in "fc" or _only_moves(problem, index):
        return _rounded(target, output, np.where(np.isnan(target.value), 0, _TIE * np.abs(target.value)))
    return _rounded(target, output, target.tolerance) if is_storage or output.overflow else target


def _only_moves(problem: Problem, index: int) -> bool:
    """Whether an output consists of the inputs' own values, so that it is rounded just once."""
    with recording() as (tape, watch):
        y = problem.function({name: watch(x) for name, x in problem.arrays.items()})[index]
    steps = [tape.steps[step] for step in tape.needed([y])]
    return slot(y) is not None and all(step.function is None or is_exact(step) for step in steps)


def _rounded(target: Target, output: Output, doubt: Any) -> Target:
    """Every number of the dtype is right to which some value within `doubt` rounds."""
    dtype, value = DTYPES[output.dtype], target.value
    doubt = np.where(np.isinf(value) & (doubt == doubt), 0, doubt)
    ends = [value - doubt, value + doubt]
    if output.overflow == "saturate":
        ends = [np.clip(end, -dtype.largest, dtype.largest) for end in ends]
    low, high = map(dtype.round, ends)
    overflows = np.isinf(low) & (low == high)
    # Only the spec can say what a float8 does there.
    is_defined = bool(output.overflow) or not dtype.is_storage
    middle = np.where(overflows, np.nan if output.overflow == "nan" else low, (low + high) / 2)
    # Less than the way to the next number, even below a power of two.
    slack = np.maximum(dtype.u * np.minimum(np.abs(low), np.abs(high)), dtype.tiny) / 2
    flushed = np.where(np.abs(middle) < dtype.tiny, dtype.tiny * (not dtype.keeps_subnormals), 0)
    tolerance = np.where(np.isfinite(middle), (high - low) / 2 + slack + flushed, UNJUDGED)
    tolerance = np.where((overflows & is_defined) | (np.isnan(value) & (doubt == 0)), 0, tolerance)
    middle = np.where(np.isnan(tolerance), value, middle)
    return Target(middle, tolerance, dtype.name, headroom=0, is_negligible=not np.any(middle))
