"""Central differences against autograd, so that a wrong derivative rule blames no backend."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from opconform.oracle.derivatives import Name, Problem, Recording, output_names
from opconform.oracle.tolerance import Response

_U = 2.0**-53


def disagreements(
    problem: Problem, recording: Recording, responses: Mapping[Name, Response], judged: Mapping[Name, Any]
) -> dict[Name, Any]:
    """The elements of each derivative where differences agree with each other and not with autograd."""
    values, tape = recording.values, recording.tape
    gradients = [("backward", name) for name in problem.variables]
    outputs = [recording.outputs[name] for name in gradients]
    order = tape.needed(outputs)
    y_names = output_names("y", len(problem.gy))

    def along(t: float) -> dict[Name, Any]:
        moved = {
            n: x + t * problem.tangents[n] if n in problem.tangents else x for n, x in problem.arrays.items()
        }
        try:
            ys = {("forward", name): y for name, y in zip(y_names, problem.function(moved))}
            return ys | dict(zip(gradients, tape.replay(order, outputs, list(moved.values()))))
        except Exception:
            # The step left the definition's domain.
            return {}

    scale = min(1, *(np.sqrt(np.mean(problem.arrays[name] ** 2)) or 1 for name in problem.variables))
    pairs = {("forward", name): ("jvp", name) for quantity, name in values if quantity == "jvp"}
    pairs |= {name: ("double_backward", name[1]) for name in gradients}

    def mismatches(h: float) -> dict[Name, Any]:
        runs = {t: along(t) for step in (h, h / 2, h / 4) for t in (step, -step)}
        found = {}
        for source, name in pairs.items():
            if all(source in run and np.shape(run[source]) == values[source].shape for run in runs.values()):
                slope, doubt = _richardson(lambda t, s=source: runs[t][s], values[source], h)  # type: ignore[misc]
                rounding = (
                    400
                    * _U
                    * (_scale(values[source], responses[source]) / h + _scale(values[name], responses[name]))
                )
                limit = doubt + rounding + 1e-6 * np.abs(slope)
                found[name] = judged[name] & (np.abs(slope - values[name]) > limit)
        return {name: wrong for name, wrong in found.items() if wrong.any()}

    # Kinks within a step can mimic a mismatch, but not at two step sizes.
    found = mismatches(2.0**-11 * scale)
    if found:
        finer = mismatches(2.0**-17 * scale)
        found = {
            name: both for name in found.keys() & finer.keys() if (both := found[name] & finer[name]).any()
        }
    return found | _transposition(problem, values, responses, y_names)


def _scale(value: Any, response: Response) -> Any:
    size = np.abs(value) + response.sigma
    return size + np.mean(size, where=np.isfinite(size)) if np.isfinite(size).any() else size


def _richardson(at: Callable[[float], Any], centre: Any, h: float) -> tuple[Any, Any]:
    """The slope, and how far to doubt it: the levels' spread, and the gap between the one-sided slopes."""
    steps = (h, h / 2, h / 4)
    central = [(at(step) - at(-step)) / (2 * step) for step in steps]
    coarse, fine = (4 * central[1] - central[0]) / 3, (4 * central[2] - central[1]) / 3
    gaps = [(at(step) - 2 * centre + at(-step)) / step for step in steps]
    return (16 * fine - coarse) / 15, 10 * np.abs(fine - coarse) + 2 * np.abs(2 * gaps[2] - gaps[1])


def _transposition(
    problem: Problem, values: Mapping[Name, Any], responses: Mapping[Name, Response], y_names: list[str]
) -> dict[Name, Any]:
    """⟨gx, v⟩ = ⟨gy, J v⟩. A rule that is wrong one way and inversely the other leaves J v right."""
    left = {("backward", name): problem.tangents[name] for name in problem.variables}
    right = {("jvp", name): -gy for name, gy in zip(y_names, problem.gy) if gy is not None}
    terms = (left | right).items()
    gap = abs(sum(np.sum(values[name] * weight) for name, weight in terms))
    size = sum(
        np.sum(np.abs(weight) * (np.abs(values[name]) + responses[name].sigma)) for name, weight in terms
    )
    return {name: np.ones(values[name].shape, bool) for name in left} if gap > 1e-9 * size + 1e-200 else {}
