"""Central differences against autograd, so that a wrong derivative rule blames no backend."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.definition.primitives import detach
from opconform.dtypes import DTYPES
from opconform.oracle import kinks
from opconform.oracle.derivatives import Name, Problem, Recording, output_names
from opconform.oracle.tolerance import Response

# Over the inputs' size. With three Richardson levels, the first balances truncation against rounding.
# Kinks within a step can mimic a mismatch, but not at both steps.
_STEP, _FINER_STEP = 2.0**-11, 2.0**-17
# So short a step meets no jump. What it still changes has left the tape, and is the fault to be found.
_NO_JUMP = 2.0**-40
# Extrapolation magnifies the rounding of the values about tenfold, and that is itself several σ at worst.
_ROUNDING = 400 * DTYPES["float64"].u
# A wrong rule is off by far more than this share of the slope, and what truncation leaves is less.
_TRUNCATION = 1e-6
# The gap between two Richardson levels only estimates their error.
_LEVEL_DOUBT = 10
# Two float64 sums of the same terms agree far better than this share of the terms' size.
_SUM_AGREEMENT = 1e-9
# Terms below this lose digits to underflow in their products.
_UNDERFLOW = 1e-200


@dataclass(frozen=True)
class _Slope:
    """Of one tensor along the tangents."""

    value: Any
    doubt: Any


def disagreements(
    problem: Problem, recording: Recording, responses: Mapping[Name, Response], judged: Mapping[Name, Any]
) -> dict[Name, Any]:
    """The elements of each derivative where differences agree with each other and not with autograd."""
    values = recording.values
    gradients = [("backward", name) for name in problem.variables]
    gys = {y: gy for y, gy in zip(output_names("y", len(problem.gy)), problem.gy) if gy is not None}
    # Each tensor, and the name of its slope along the tangents.
    pairs = {("forward", y): ("jvp", y) for y in gys}
    pairs |= {name: ("double_backward", name[1]) for name in gradients if problem.order == 2}
    variables = (problem.arrays[name] for name in problem.variables)
    scale = min(1, *(np.sqrt(np.mean(x**2)) or 1 if x.size else 1 for x in variables))

    def untransposed(jv: Mapping[str, _Slope]) -> dict[Name, Any]:
        """⟨gx, v⟩ = ⟨gy, J v⟩. A rule that is wrong one way and inversely the other leaves J v right."""
        terms = [(problem.tangents[name[1]], _known(name, values, responses)) for name in gradients]
        terms += [(-gys[y], slope) for y, slope in jv.items()]
        gap = abs(sum(np.sum(weight * slope.value) for weight, slope in terms))
        limit = sum(np.sum(np.abs(weight) * slope.doubt) for weight, slope in terms) + _UNDERFLOW
        return {name: np.ones(values[name].shape, bool) for name in gradients} if gap > limit else {}

    def mismatches(h: float) -> dict[Name, Any]:
        slopes = _differences(problem, recording, responses, list(pairs), h * scale)
        if problem.order == 1:
            # Without J v, the differences can only be compared with the gradient as a whole.
            is_whole = len(slopes) == len(pairs) and all(judged[name].all() for name in gradients)
            return untransposed({y: slope for (_, y), slope in slopes.items()}) if is_whole else {}
        found = {}
        for source, slope in slopes.items():
            name = pairs[source]
            limit = slope.doubt + _ROUNDING * _scale(values[name], responses[name])
            found[name] = judged[name] & (np.abs(slope.value - values[name]) > limit)
        return {name: wrong for name, wrong in found.items() if wrong.any()}

    if found := mismatches(_STEP):
        finer = mismatches(_FINER_STEP)
        found = {n: found[n] & finer[n] for n in found.keys() & finer.keys()}
        crossing = _crossing(problem, recording, responses, scale) if found else {}
        if problem.order == 1 and any(crosses.any() for crosses in crossing.values()):
            return {}
        for source, crosses in crossing.items():
            if pairs.get(source) in found:
                found[pairs[source]] &= ~crosses
        found = {name: wrong for name, wrong in found.items() if wrong.any()}
    if problem.order == 2:
        found |= untransposed({y: _known(("jvp", y), values, responses) for y in gys})
    return found


def _crossing(
    problem: Problem, recording: Recording, responses: Mapping[Name, Response], scale: float
) -> dict[Name, Any]:
    """The elements that jump within the finer step.

    Differences across many jumps, as in fmod by a small number, agree on a slope that is not there.
    """

    def jumps(step: float) -> dict[Name, Any]:
        sides = [kinks.jumps_towards(problem, recording, _moved(problem, t * scale)) for t in (step, -step)]
        return {name: np.maximum(*(side.get(name, 0) for side in sides)) for name in recording.values}

    near, far = jumps(_NO_JUMP), jumps(_FINER_STEP)
    return {
        name: np.asarray((far[name] > _SUM_AGREEMENT * _scale(value, responses[name])) & (near[name] == 0))
        for name, value in recording.values.items()
        if value.dtype.kind == "f"
    }


def _moved(problem: Problem, t: float) -> dict[str, Any]:
    return {n: x + t * problem.tangents[n] if n in problem.tangents else x for n, x in problem.arrays.items()}


def _known(name: Name, values: Mapping[Name, Any], responses: Mapping[Name, Response]) -> _Slope:
    return _Slope(values[name], _SUM_AGREEMENT * (np.abs(values[name]) + responses[name].sigma))


def _differences(
    problem: Problem, recording: Recording, responses: Mapping[Name, Response], sources: list[Name], h: float
) -> dict[Name, _Slope]:
    # What the reference detaches must stay where it is, and only a replay can hold it there.
    held = {index: step.value for index, step in enumerate(recording.tape.steps) if step.function is detach}
    replayed = [name for name in sources if held or name[0] == "backward"]
    outputs = [recording.outputs[name] for name in replayed]
    order = recording.tape.needed(outputs)

    def along(t: float) -> dict[Name, Any]:
        moved = _moved(problem, t)
        try:
            ys = zip(output_names("y", len(problem.gy)), () if held else problem.function(moved))
            others = recording.tape.replay(order, outputs, list(moved.values()), held.get)
            return {("forward", name): y for name, y in ys} | dict(zip(replayed, others))
        except Exception:
            # The step left the definition's domain.
            return {}

    runs = {t: along(t) for step in (h, h / 2, h / 4) for t in (step, -step)}
    found = {}
    for name in sources:
        centre = recording.values[name]
        if all(name in run and np.shape(run[name]) == centre.shape for run in runs.values()):
            slope, doubt = _richardson({t: run[name] for t, run in runs.items()}, centre, h)
            rounding = _ROUNDING * _scale(centre, responses[name]) / h
            found[name] = _Slope(slope, doubt + rounding + _TRUNCATION * np.abs(slope))
    return found


def _scale(value: Any, response: Response) -> Any:
    size = np.abs(value) + response.sigma
    return size + np.mean(size, where=np.isfinite(size)) if np.isfinite(size).any() else size


def _richardson(at: Mapping[float, Any], centre: Any, h: float) -> tuple[Any, Any]:
    """The slope, and how far to doubt it: the levels' spread, and the gap between the one-sided slopes."""
    steps = (h, h / 2, h / 4)
    central = [(at[step] - at[-step]) / (2 * step) for step in steps]
    coarse, fine = (4 * central[1] - central[0]) / 3, (4 * central[2] - central[1]) / 3
    gaps = [(at[step] - 2 * centre + at[-step]) / step for step in steps]
    return (16 * fine - coarse) / 15, _LEVEL_DOUBT * np.abs(fine - coarse) + 2 * np.abs(2 * gaps[2] - gaps[1])
