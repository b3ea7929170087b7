"""The cases that follow from an example: those of its spec's tier, at small sizes."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace

from opconform.api import specs
from opconform.api.dimensions import Sizes, small_sizes
from opconform.api.subject import Subject
from opconform.cases import sizes, tiers
from opconform.cases.grid import grid_of
from opconform.cases.naming import case_of
from opconform.ids import Case
from opconform.spec.op import Spec
from opconform.worker.layouts import AS_EXAMPLE, place

# For each dimension, the first size of each group that the reference accepts: within a tile, and past one.
_UNEVEN = (5, 6, 12), (67, 66, 72, 96)
# A long batch is there for the sum in a weight's gradient, and a kernel may start a program for each row.
_TALL = 515


def example_case(subject: Subject) -> Case:
    """Its layout is named only if it is not the plain one."""
    given = (t for t in subject.example.tensors.values() if t.strides and t.values.size)
    is_plain = all(t.strides == place(t.values, "c")[2:] for t in given)
    layout = "c" if is_plain else AS_EXAMPLE
    return Case(subject.example.op, subject.dtype, layout=layout, regime="example", mixed=_mixed(subject))


def default_sizes(subject: Subject, kernel_accepts: Callable[[Spec, Case], bool]) -> dict[str, int]:
    """Small ones that both functions accept, so that the regimes and layouts get verdicts."""
    example, spec = subject.example, specs.derived_spec(subject, subject.dimensions.example)

    def accepts(settings: Sizes) -> bool:
        return sizes.is_call(spec, settings) and kernel_accepts(spec, _case(subject, spec, settings))

    return small_sizes(
        subject.dimensions, (example.floats or list(example.tensors.values()))[0].name, accepts
    )


def derived_cases(
    subject: Subject, spec: Spec, tier: str, kernel_accepts: Callable[[Spec, Case], bool]
) -> list[Case]:
    @functools.cache
    def takes_any_size(name: str) -> bool:
        return all(kernel_accepts(spec, _case(subject, spec, uneven)) for uneven in _uneven(spec, name))

    def fitted(case: Case) -> Case:
        settings = spec.defaults | dict(case.settings)
        for name in [name for name, size in case.settings.items() if size >= sizes.LONG_INPUT]:
            size = settings[name] if _is_row(subject, spec, case, name) else _TALL
            # A kernel that refuses uneven sizes still has to show what it does at length.
            size = size if takes_any_size(name) else 1 << (size.bit_length() - 1)
            if size != settings[name] and sizes.is_call(spec, settings | {name: size}):
                settings[name] = size
        return replace(case, settings=case_of(spec, settings, "").settings, mixed=_mixed(subject))

    uneven = [] if tier == "smoke" else [s for name in spec.defaults for s in _uneven(spec, name)]
    cases = [*map(fitted, tiers.draw(spec, tier)), *(_case(subject, spec, settings) for settings in uneven)]
    has_effect = (c for c in cases if not c.focus or subject.is_drawn(subject.example.tensors[c.focus]))
    return list(dict.fromkeys(filter(grid_of(spec).allows, has_effect)))


def _is_row(subject: Subject, spec: Spec, case: Case, name: str) -> bool:
    is_last = any(
        shape[-1:] == (name,)
        for n, shape in subject.dimensions.shapes.items()
        if not spec.model.inputs[n].value
    )
    return is_last or sizes.reduces_long(spec, spec.defaults | dict(case.settings))


def _uneven(spec: Spec, name: str) -> Iterator[Sizes]:
    for group in _UNEVEN:
        accepted = (s for size in group if sizes.is_call(spec, s := spec.defaults | {name: size}))
        if settings := next(accepted, None):
            yield settings


def _case(subject: Subject, spec: Spec, settings: Sizes) -> Case:
    return case_of(spec, settings, subject.dtype, mixed=_mixed(subject))


def _mixed(subject: Subject) -> dict[str, str]:
    return {t.name: t.dtype for t in subject.example.floats if subject.dtypes[t.name] != subject.dtype}
