"""The targets of a large case, block by block, so that memory follows its tensors and not its tape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.checks import Quantity
from opconform.definition.tape import TRACING
from opconform.oracle.derivatives import Arrays, Name, Problem, output_names
from opconform.oracle.footprint import Footprint, require
from opconform.oracle.joining import Added, SideBySide
from opconform.oracle.limits import Assessment, Block, Subject, assess, without_derivatives
from opconform.oracle.parallel import cores, in_order
from opconform.oracle.splits import LARGEST_SUM, Split, cut, find_split, sliced
from opconform.oracle.targets import Target

# Elements of an input or output from which a case is large.
LARGE = 200_000
# And of any step between them, as attention's scores.
_LARGE_STEP = 1 << 20
# Elements from which a tensor's floor is known well from few noise runs.
_FLOORED = 64
# Elements on the forward tapes of the blocks that are under way at once.
_MOST_WORK = 1 << 23
# Each takes about a tenth of a block's memory.
_MOST_REPLAYS = 3


def is_large(size: Footprint, tensors: Iterable[Any]) -> bool:
    return size.largest >= _LARGE_STEP or any(tensor.size >= LARGE for tensor in tensors)


def large_targets(
    subject: Subject, problem: Problem, ys: Sequence[Any], size: Footprint
) -> dict[Name, Target]:
    """`ys` are the definition's outputs. `problem.function` must take integer inputs too."""
    arrays = subject.operands.arrays
    lead = max(arrays, key=lambda name: arrays[name].size)
    split = find_split(problem.function, arrays, ys, lead)
    recorded = split.work * _at_once(split) if split else size.work
    require(size.need(problem.order, recorded), sum(x.nbytes for x in [*arrays.values(), *ys]))
    if not split:
        has_floors = all(x.size >= _FLOORED for x in [*ys, *(arrays[name] for name in problem.variables)])
        return assess(subject, problem, Block(0, threads=_replays(size.work)) if has_floors else None).targets
    # A large gradient that all blocks would add to gets an axis of its own, as the two of a matmul do.
    left, others = list(problem.variables), list[tuple[Split, list[str]]]()
    for name in problem.variables if problem.order == 1 else ():
        is_costly = name in left and name not in split.axes and arrays[name].size > LARGEST_SUM
        if is_costly and (other := find_split(problem.function, arrays, ys, name)):
            own = [n for n in left if n in other.axes and n not in split.axes]
            left, others = [n for n in left if n not in own], [*others, (other, own)]
    found = _joined(subject, _in(problem, left), split)
    for other, own in others:
        found |= _joined(subject, _in(problem, own), other, Quantity.BACKWARD)
    gradients = [(Quantity.BACKWARD, name) for name in problem.variables if others]
    return {name: found[name] for name in found if name not in gradients} | {n: found[n] for n in gradients}


def _in(problem: Problem, variables: list[str]) -> Problem:
    if variables == problem.variables:
        return problem
    tangents = {name: problem.tangents[name] for name in variables}
    return replace(problem, variables=variables, tangents=tangents, order=min(problem.order, len(variables)))


def _joined(
    subject: Subject, problem: Problem, split: Split, only: Quantity | None = None
) -> dict[Name, Target]:
    length, count = split.cuts[-1].stop, len(split.output_axes)
    outputs = {name: i for prefix in ("y", "gy") for i, name in enumerate(output_names(prefix, count))}

    def output_of(name: Name) -> int | None:
        return None if Quantity(name[0]).reads_gy and name[1] in problem.arrays else outputs[name[1]]

    def axis_of(name: Name) -> int | None:
        return split.axes.get(name[1]) if (index := output_of(name)) is None else split.output_axes[index]

    def assessed(index: int) -> Assessment:
        block = Block(index, lambda name: axis_of(name) is None, _replays(split.work))
        return assess(subject, _block(subject, problem, split, index), block)

    joined: dict[Name, Added | SideBySide] = {}
    has_derivatives = True
    for index, found in enumerate(in_order(assessed, range(len(split.cuts)), _at_once(split))):
        for name in (name for name in found.targets if only in (None, name[0])):
            axis, output = axis_of(name), output_of(name)
            if name not in joined:
                joined[name] = Added(name, length) if axis is None else SideBySide(axis, length)
            joined[name].add(
                found, name, split.cuts[index], 1 if output is None else split.weights[index, output]
            )
        has_derivatives &= found.has_derivatives
    targets = {name: tensor.target() for name, tensor in joined.items()}
    sums = {name: target for name, target in targets.items() if axis_of(name) is None}
    return targets if has_derivatives else targets | without_derivatives(sums)


def _block(subject: Subject, problem: Problem, split: Split, index: int) -> Problem:
    rows = split.cuts[index]
    inputs = sliced(subject.operands.arrays, split.axes, rows)

    def function(arrays: Arrays) -> tuple[Any, ...]:
        with TRACING:
            return problem.function(inputs | dict(arrays))

    return replace(
        problem,
        function=function,
        arrays={name: inputs[name] for name in problem.arrays},
        gy=[
            None if gy is None else np.asarray(weight * cut(gy, axis, rows))
            for gy, axis, weight in zip(problem.gy, split.output_axes, split.weights[index])
        ],
        tangents=sliced(problem.tangents, split.axes, rows),
        second_tangents=sliced(problem.second_tangents, split.axes, rows),
    )


def _at_once(split: Split) -> int:
    return max(min(cores(), _MOST_WORK // split.work), 1)


def _replays(work: int) -> int:
    """At once, for a block that is too large to have others beside it."""
    return min(cores(), _MOST_REPLAYS) if 2 * work > _MOST_WORK else 1
