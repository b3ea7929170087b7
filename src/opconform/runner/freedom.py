"""Results that are free in sign or order: the targets are turned the way that the kernel has chosen.

A spec's `canonical` only moves elements and flips them, so near a result it is an orthogonal map P. The
oracle has the targets of P y, and Pᵀ gives those of y, its derivatives and its upstream gradients.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from autograd.tracer import getval

from opconform.checks import MAIN, Check, Quantity, Variant
from opconform.definition.scope import scope
from opconform.definition.tape import reverse_mode
from opconform.dtypes import DTYPES, is_complex, parts_of
from opconform.errors import InputError
from opconform.lowering.written import in_canonical_form
from opconform.oracle.derivatives import output_names
from opconform.oracle.outputs import Output, held
from opconform.oracle.targets import Expected, Target
from opconform.runner.jobs import Job
from opconform.runner.site import Site
from opconform.worker.messages import Computed

# Pᵀ, from one array for each float output to the like.
Turn = Callable[[Sequence[Any]], list[Any]]


def as_kernel_has_it(site: Site, job: Job, expected: Expected) -> Expected:
    """Unchanged if the kernel's forward call has no results of the right shapes, which its row reports."""
    route = job.variant.route if job.check is Check.FORWARD else MAIN
    forward = replace(job, check=Check.FORWARD, variant=Variant(job.variant.binding, route))
    reply = site.executor.submit(forward.request(expected, site.options.seed))()
    right = list(expected.targets["forward"].values())
    results = [result.values for result in reply.results if result] if isinstance(reply, Computed) else []
    if [y.shape for y in results] != [target.shape for target in right]:
        return expected
    floats = [index for index, target in enumerate(right) if target.dtype in DTYPES]
    turn = _turn(job, results, right, floats)
    targets = {quantity: dict(found) for quantity, found in expected.targets.items()}
    for quantity in targets.keys() - {Quantity.BACKWARD}:
        found, every = (
            targets[quantity],
            output_names("gy" if Quantity(quantity).reads_gy else "y", len(right)),
        )
        names = [every[index] for index in floats]
        found.update(zip(names, _turned(turn, [found[name] for name in names])))
    gy = list(expected.gy)
    for index, turned in zip(floats, turn([gy[index] for index in floats]) if gy else ()):
        gy[index] = turned
    return replace(expected, gy=gy, targets=targets)


def _turn(job: Job, results: list[Any], right: list[Target], floats: list[int]) -> Turn:
    spec, names = job.bound.spec, scope(job.bound.spec, job.case.settings)
    given = [parts_of(results[i]) if is_complex(right[i].dtype) else results[i].real for i in floats]
    given = [np.nan_to_num(np.asarray(y, float), posinf=0, neginf=0) for y in given]

    def both_ways(arrays: Sequence[Any] | None) -> list[Any]:
        with reverse_mode() as level:
            watched, ys = [level.watch(y) for y in given], list(results)
            for index, y in zip(floats, watched):
                ys[index] = y[..., 0] + 1j * y[..., 1] if is_complex(right[index].dtype) else y
            canonical = in_canonical_form(spec, names, tuple(ys))
            moved = [held(canonical[index], Output(right[index].dtype)) for index in floats]
            weights = list(map(getval, moved)) if arrays is None else arrays
            return list(map(np.asarray, level.gradients(moved, weights, watched)))

    with np.errstate(all="ignore"):
        if not all(map(np.allclose, both_ways(None), given)):
            cause = "must only reorder the outputs' elements and change their signs or phases"
            raise InputError(spec.document.problem(("canonical",), cause))
    return both_ways


def _turned(turn: Turn, targets: list[Target]) -> list[Target]:
    def sizes(arrays: Sequence[Any]) -> list[Any]:
        """Limits only move. A change of phase mixes the parts of a complex element, which then share one."""
        are_complex = [is_complex(target.dtype) for target in targets]
        joint = [np.hypot(x[..., :1], x[..., 1:]) * [1, 0] if c else x for x, c in zip(arrays, are_complex)]
        moved = zip(turn(joint), are_complex)
        return [np.hypot(x[..., :1], x[..., 1:]) * [1, 1] if c else np.abs(x) for x, c in moved]

    with np.errstate(all="ignore"):
        values, limits = turn([t.value for t in targets]), sizes([t.tolerance for t in targets])
        kinks = sizes([np.zeros(t.value.shape) if t.at_kink is None else 1.0 * t.at_kink for t in targets])
        scales = sizes([t.pooled.scale if t.pooled else t.tolerance for t in targets])
    return [
        replace(
            t,
            value=value,
            tolerance=limit,
            at_kink=kink > 0,
            pooled=t.pooled and replace(t.pooled, scale=scale),
        )
        for t, value, limit, kink, scale in zip(targets, values, limits, kinks, scales)
    ]
