"""The cases that follow from an example: those of its spec's tier, at small sizes."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.api import specs
from opconform.api.dimensions import Sizes
from opconform.api.sizing import Sizing, sizing_of, small_sizes
from opconform.api.subject import Subject
from opconform.cases import sizes, tiers
from opconform.cases.data import draw_operands, targets
from opconform.cases.edges import is_pointwise
from opconform.cases.grid import grid_of
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.definition.primitives import where
from opconform.definition.scope import scope
from opconform.definition.tape import recording
from opconform.dtypes import DTYPES, is_narrow
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.spec.op import Spec
from opconform.worker.layouts import AS_EXAMPLE, place

# For each dimension, the first size of each group that the reference accepts: within a tile, and past one.
_UNEVEN = (5, 6, 12), (67, 66, 72, 96)
# Of an uneven case, where the other dimensions cannot shrink.
_MOST_ELEMENTS = 1 << 16
# A long batch is there for the sum in a weight's gradient, and a kernel may start a program for each row.
_TALL = 515
_LARGE = ("offset1e3", "offset1e4", "pm1e3", "pm1e9", "negative1e9")

KernelAccepts = Callable[[Spec, Case], bool]


def example_case(subject: Subject) -> Case:
    """Its layout is named only if it is not the plain one."""
    given = (t for t in subject.example.tensors.values() if t.strides and t.values.size)
    is_plain = all(t.strides == place(np.empty(t.shape, bool), "c")[2:] for t in given)
    layout = "c" if is_plain else AS_EXAMPLE
    return Case(subject.example.op, subject.dtype, layout=layout, regime="example", mixed=_mixed(subject))


def sizing(subject: Subject, kernel_accepts: KernelAccepts) -> Sizing:
    """Small sizes that both functions accept, so that the regimes and layouts get verdicts."""
    spec = specs.derived_spec(subject, Sizing(subject.dimensions.example))
    is_call = functools.partial(sizes.is_call, spec)

    def both_accept(settings: Sizes) -> bool:
        return is_call(settings) and kernel_accepts(spec, _case(subject, spec, settings))

    small = small_sizes(subject.dimensions, both_accept)
    if small == spec.defaults and not both_accept(small):
        # The kernel refuses the values, and not the sizes.
        small = small_sizes(subject.dimensions, is_call)
    return sizing_of(subject.dimensions, small, is_call)


def derived_cases(subject: Subject, spec: Spec, tier: str, kernel_accepts: KernelAccepts) -> list[Case]:
    drawn = tiers.draw(spec, tier)
    tall = _tall(subject, spec, drawn)

    @functools.cache
    def takes_any_size(name: str) -> bool:
        return all(kernel_accepts(spec, _case(subject, spec, uneven)) for uneven in _uneven(spec, name))

    def fitted(case: Case) -> Case:
        settings = spec.defaults | dict(case.settings)
        # A kernel that refuses uneven sizes still has to show what it does at length.
        for name in case.settings if _long(case) else ():
            size = min(_TALL, settings[name]) if name in tall else settings[name]
            if not takes_any_size(name):
                size = max(1 << (size.bit_length() - 1), spec.defaults[name])
            if size != settings[name] and sizes.is_call(spec, settings | {name: size}):
                settings[name] = size
        return replace(case, settings=case_of(spec, settings, "").settings, mixed=_mixed(subject))

    masks = _masks(spec)

    def is_telling(case: Case) -> bool:
        has_effect = not case.focus or subject.is_drawn(subject.example.tensors[case.focus])
        return has_effect and not (masks and REGIMES[case.regime].non_finite) and grid_of(spec).allows(case)

    uneven = [] if tier == "smoke" else [s for name in spec.defaults for s in _uneven(spec, name)]
    cases = [
        *(_on_one_input(spec, fitted(case)) for case in drawn),
        *(_case(subject, spec, settings) for settings in uneven),
        *_beyond_float16(subject, spec),
    ]
    return list(dict.fromkeys(filter(is_telling, cases)))


def _beyond_float16(subject: Subject, spec: Spec) -> Iterator[Case]:
    """An operand of a wider dtype, with values that only that one holds."""
    cost, mixed = sizes.cost(spec, spec.defaults), _mixed(subject)
    is_wider = mixed and all(DTYPES[dtype].largest > DTYPES["float16"].largest for dtype in mixed.values())
    if subject.dtype == "float16" and is_wider and cost and is_pointwise(grid_of(spec), cost):
        yield Case(spec.op, subject.dtype, regime="promoted_far", mixed=mixed)


def _on_one_input(spec: Spec, case: Case) -> Case:
    """A narrow dtype makes large values equal, and products of two such inputs tie at a huge size.

    Attention's scores would, and no kernel that saves their logsumexp could tell how many are the largest.
    """
    reached = targets(case, grid_of(spec).slots(case))
    is_tying = is_narrow(case.dtype) and case.regime in _LARGE and len(reached) > 1
    return replace(case, focus=reached[0]) if is_tying else case


def _long(case: Case) -> list[str]:
    return [name for name, size in case.settings.items() if size >= sizes.LONG_INPUT]


def _tall(subject: Subject, spec: Spec, cases: list[Case]) -> set[str]:
    """The dimensions that count rows. One that holds the op's only long sum does not."""
    shapes = (subject.dimensions.shapes[n] for n, declared in spec.model.inputs.items() if not declared.value)
    last = {axis for shape in shapes for axis in shape[-1:]}
    long = {name: spec.defaults | dict(case.settings) for case in reversed(cases) for name in _long(case)}
    summed = {name for name, settings in long.items() if sizes.reduces_long(spec, settings)}
    return long.keys() - last - (set() if summed & last else summed)


def _masks(spec: Spec) -> bool:
    """Whether the reference hides some elements, whatever their values.

    Kernels often do that by adding -inf or multiplying by 0, which lets a hidden NaN through.
    """

    def conditions(seed: int) -> list[Any]:
        operands = draw_operands(spec, Case(spec.op, spec.trial_dtype), seed)
        with recording() as (tape, watch), contextlib.suppress(InputError):
            floats = {name: watch(x) for name, x in operands.arrays.items() if x.dtype.kind == "f"}
            reference_outputs(spec, scope(spec, {}) | operands.inputs(spec, floats))
        return [np.asarray(step.args[0]) for step in tape.steps if step.function is where]

    return any(np.array_equal(a, b) and a.any() and not a.all() for a, b in zip(conditions(0), conditions(1)))


def _uneven(spec: Spec, name: str) -> Iterator[Sizes]:
    limit = max(_MOST_ELEMENTS, 3 * _elements(spec, spec.defaults))
    for group in _UNEVEN:
        small = (s for size in group if _elements(spec, s := spec.defaults | {name: size}) <= limit)
        if settings := next((s for s in small if sizes.is_call(spec, s)), None):
            yield settings


def _elements(spec: Spec, settings: Sizes) -> int:
    return max(map(math.prod, sizes.shapes(spec, settings).values()))


def _case(subject: Subject, spec: Spec, settings: Sizes) -> Case:
    return case_of(spec, settings, subject.dtype, mixed=_mixed(subject))


def _mixed(subject: Subject) -> dict[str, str]:
    return {t.name: t.dtype for t in subject.example.floats if subject.dtypes[t.name] != subject.dtype}
