"""Sizes that a spec does not list: a batch of one, lengths around the vector width, and long reductions."""

import copy
import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import autograd.numpy as anp
import numpy as np

from opconform.cases.data import draw_operands, slots
from opconform.cases.naming import case_of
from opconform.definition.primitives import factor, sigmoid
from opconform.definition.scope import holds, scope
from opconform.definition.tape import recording
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.spec.op import Spec

LONG = 4099
# Elements from which an input costs too much to be drawn in every layout and regime.
LONG_INPUT = 4096
# Elements that one forward pass of a long case may touch; the oracle makes about 200 such passes.
BUDGET = 300_000
# The search for one spec's sizes meets the same few hundred settings many times.
_REMEMBERED = 1024
# No larger constant hides beside values of unit size.
_LARGEST_EPS = 1e-2
_CURVED = {anp.exp, anp.sqrt, anp.tanh, sigmoid}

Settings = Mapping[str, Any]
# A size param, and the position in it if it is a list.
Handle = tuple[str, int | None]
Handles = tuple[Handle, ...]


def shapes(spec: Spec, settings: Settings) -> dict[str, tuple[int, ...]]:
    return _shapes(spec, case_of(spec, settings, spec.trial_dtype))


@functools.lru_cache(_REMEMBERED)
def _shapes(spec: Spec, case: Case) -> dict[str, tuple[int, ...]]:
    present = slots(spec, case)
    return {name: slot.shape for name, slot in present.items() if slot.is_drawn and slot.shape is not None}


def lead_shape(spec: Spec, settings: Settings) -> tuple[int, ...]:
    """Of the first float input."""
    found = shapes(spec, settings)
    return next((found[name] for name in found if spec.model.inputs[name].is_float), ())


def sizes_of(spec: Spec, settings: Settings) -> dict[Handle, int]:
    found: dict[Handle, Any] = {}
    for name in spec.size_params:
        value = settings[name]
        found |= (
            {(name, i): n for i, n in enumerate(value)} if isinstance(value, list) else {(name, None): value}
        )
    return {handle: n for handle, n in found.items() if type(n) is int and n > 0}


def resized(settings: Settings, handles: Iterable[Handle], size: int) -> dict[str, Any]:
    changed = {name: copy.copy(value) for name, value in settings.items()}
    for name, index in handles:
        if index is None:
            changed[name] = size
        else:
            changed[name][index] = size
    return changed


@dataclass(frozen=True)
class Trial:
    steps: int
    work: int
    # Whether it uses a small constant, which only small values show.
    has_eps: bool
    # Whether it multiplies along an axis, as prod does.
    has_product: bool
    # Whether it has a function such as exp, which turns one rounded value into an error of a whole row.
    is_curved: bool
    # Whether it takes a log of exps, whose rounding moves a whole row by several u.
    has_logsumexp: bool
    functions: frozenset[Any]
    # Whether it decides anything, as a comparison or a floor does.
    decides: bool
    # Whether every step is.
    is_finite: bool
    output_shapes: list[tuple[int, ...]]


def cost(spec: Spec, settings: Settings) -> Trial | None:
    """What the reference costs under these params, or None if they are not a valid call."""
    return trial(spec, case_of(spec, settings, spec.trial_dtype))


@functools.lru_cache(_REMEMBERED)
def trial(spec: Spec, case: Case) -> Trial | None:
    settings = case.settings
    try:
        if not holds(spec, settings, spec.conditions):
            return None
        operands = draw_operands(spec, case, 0)
        with recording() as (tape, watch):
            inputs = operands.inputs(
                spec, {name: watch(operands.arrays[name]) for name in operands.variables}
            )
            outputs = reference_outputs(spec, scope(spec, settings) | inputs)
    except InputError:
        return None
    if any(0 in np.shape(output) for output in outputs):
        return None
    work = sum(step.value.size for step in tape.steps if isinstance(step.value, np.ndarray))
    constants = (arg for step in tape.steps for arg in step.args if type(arg) is float)
    has_eps = any(0 < constant <= _LARGEST_EPS for constant in constants)
    functions = frozenset(step.function for step in tape.steps if step.function)
    is_curved, has_logsumexp = not functions.isdisjoint(_CURVED), functions >= {anp.exp, anp.log}
    is_finite = all(
        np.isfinite(step.value).all() for step in tape.steps if isinstance(step.value, np.ndarray)
    )
    facts = has_eps, factor in functions, is_curved, has_logsumexp, functions, bool(tape.decisions), is_finite
    return Trial(len(tape.steps), work, *facts, list(map(np.shape, outputs)))


def _dimensions(
    spec: Spec, settings: Settings, size: int, is_wanted: Callable[[Handles], bool] = bool
) -> Iterator[Handles]:
    """Wanted handles that can take `size`. Equal entries of different params are first tried as one axis."""
    sizes, done = sizes_of(spec, settings), set[Handle]()
    for handle, current in sizes.items():
        peers = tuple(
            h
            for h, n in sizes.items()
            if n == current and (h == handle or (h[0] != handle[0] and None not in (h[1], handle[1])))
        )
        for handles in dict.fromkeys([peers, (handle,)]):
            # A trial is dear. An unwanted handle needs one only where it decides for its peers.
            if handle in done or not (len(handles) > 1 or is_wanted(handles)):
                continue
            if cost(spec, resized(settings, handles, size)):
                done.update(handles)
                if is_wanted(handles):
                    yield handles


def with_axis(spec: Spec, settings: Settings, axis: int, size: int) -> Settings | None:
    """These params, changed so that an axis of the first input has `size`."""

    def moves_axis(handles: Handles) -> bool:
        try:
            shape = lead_shape(spec, resized(settings, handles, size))
        except InputError:
            return False
        return bool(shape) and shape[axis] == size

    return next((resized(settings, h, size) for h in _dimensions(spec, settings, size, moves_axis)), None)


def long_variants(spec: Spec, settings: Settings, alternatives: list[Settings]) -> Iterator[Settings]:
    """Each dimension stretched in turn, under params that reduce over it if any do. Those come first."""
    later = []
    for handles in _dimensions(spec, settings, 32):
        base = next((s for s in [settings, *alternatives] if _reduces(spec, s, handles)), None)
        if base:
            yield from _stretched(spec, base, handles)
        else:
            later.append(handles)
    for handles in later:
        yield from _stretched(spec, settings, handles)


def _reduces(spec: Spec, settings: Settings, handles: Handles) -> bool:
    """Whether some output element depends on both ends of the dimension."""
    size = 29
    settings = resized(settings, handles, size)
    try:
        if not holds(spec, settings, spec.conditions):
            return False
        operands, names = (
            draw_operands(spec, Case(spec.op, spec.trial_dtype, settings), 0),
            scope(spec, settings),
        )
        results = []
        for end in (slice(0), slice(1), slice(-1, None)):
            moved = {name: operands.arrays[name].copy() for name in operands.variables}
            for array in moved.values():
                if size in array.shape:
                    np.moveaxis(array, array.shape.index(size), 0)[end] *= 0.5
            results.append(reference_outputs(spec, names | operands.inputs(spec, moved)))
    except InputError:
        return False
    return any(np.any((y != first) & (y != last)) for y, first, last in zip(*results))


def shrunk(spec: Spec, settings: Settings, kept: Handles, size: int, spared: int = 0) -> Settings:
    """With the other dimensions cut to `size` where they can be, but for the last `spared` of them."""
    others = list(_dimensions(spec, settings, size, set(kept).isdisjoint))
    for other in others[: len(others) - spared]:
        if sizes_of(spec, settings)[other[0]] > size and cost(
            spec, smaller := resized(settings, other, size)
        ):
            settings = smaller
    return settings


def evened(spec: Spec, settings: Settings, size: int) -> Settings:
    """With each dimension over 1 that can take `size`."""
    for handles in list(_dimensions(spec, settings, size)):
        if sizes_of(spec, settings)[handles[0]] > 1 and cost(spec, even := resized(settings, handles, size)):
            settings = even
    return settings


def _stretched(spec: Spec, settings: Settings, handles: Handles) -> list[Settings]:
    """With the other dimensions shrunk; nothing if it would still cost too much."""
    # All but the last of them to 1; that one keeps the long axis strided.
    for size, spared in ((2, 0), (2, 0), (1, 1)):
        settings = shrunk(spec, settings, handles, size, spared)
    short, longer = (cost(spec, resized(settings, handles, n)) for n in (32, 64))
    # A Python loop over the dimension, or work that grows faster than it, is too slow at full length.
    if not short or not longer or longer.steps > 1.5 * short.steps or longer.work > 2.3 * short.work:
        return []
    if (longer.work - short.work) * LONG / 32 > BUDGET:
        return []
    # 4,099 is prime; a dimension that must be even or a multiple takes the next.
    return next(([s] for n in (LONG, 4128) if cost(spec, s := resized(settings, handles, n))), [])


def with_rows(spec: Spec, long: Settings, rows: int) -> Settings | None:
    """With the dimension furthest from the long one grown, so that the first input has this many rows."""
    shape = lead_shape(spec, long)
    if not shape or (times := rows * max(shape) // math.prod(shape)) < 2 or max(shape) < LONG_INPUT:
        return None
    is_tall = shape[0] == max(shape)
    axes = [axis for axis in range(len(shape)) if shape[axis] < max(shape)]
    grown = (with_axis(spec, long, axis, times * shape[axis]) for axis in axes[:: -1 if is_tall else 1])
    return next(filter(None, grown), None)


def is_long(spec: Spec, settings: Settings) -> bool:
    return any(math.prod(shape) >= LONG_INPUT for shape in shapes(spec, settings).values())


def long_handles(spec: Spec, settings: Settings) -> Handles:
    return tuple(handle for handle, size in sizes_of(spec, settings).items() if size >= LONG_INPUT)


def reduces_long(spec: Spec, settings: Settings) -> bool:
    long = long_handles(spec, settings)
    return bool(long) and _reduces(spec, settings, long)


def follows_values(spec: Spec, settings: Settings) -> bool:
    """Whether other values give other results."""
    case, names = case_of(spec, settings, spec.trial_dtype), scope(spec, settings)
    draws = (names | draw_operands(spec, case, seed).inputs(spec) for seed in (0, 1))
    try:
        return not all(map(np.array_equal, *[reference_outputs(spec, drawn) for drawn in draws]))
    except InputError:
        return False


def has_long_gradient_sum(spec: Spec, settings: Settings) -> bool:
    """Whether some float input lacks the long dimension, as a weight lacks the batch."""
    drawn = (shape for name, shape in shapes(spec, settings).items() if spec.model.inputs[name].is_float)
    return any(max(shape, default=1) < LONG_INPUT for shape in drawn)


def is_call(spec: Spec, settings: Settings) -> bool:
    return cost(spec, settings) is not None
