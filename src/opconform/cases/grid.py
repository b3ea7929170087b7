"""The combinations of a spec's params, from which every tier draws."""

import functools
import itertools
import math
import random
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from opconform.cases import sizes
from opconform.cases.data import Slot, can_draw, slots
from opconform.cases.naming import case_of
from opconform.cases.pairs import Choice, cover_values
from opconform.cases.sizes import Settings
from opconform.definition.scope import holds
from opconform.errors import InputError
from opconform.ids import Case
from opconform.spec.op import Spec
from opconform.worker.layouts import CONJUGATED, LAYOUTS


class Grid:
    """A spec's valid combinations of params, and a few that stand out."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        inputs = spec.model.inputs.items()
        codes = [code for name, declared in inputs for code in spec.input_codes(declared, ("inputs", name))]
        # Most params leave the inputs and the conditions alone, so many cases share one evaluation.
        self.input_params = sorted(spec.params_behind(codes))
        self._condition_params = sorted(spec.params_behind(spec.conditions))
        self._slots: dict[tuple[str, ...], Mapping[str, Slot]] = {}
        self._valid: dict[str, bool] = {}
        # float32 keeps to the default op, which every binding has; float64 wanders over the params.
        self.steady, dtypes = spec.steady_dtype, spec.main_dtypes
        self.wandering = next((d for d in ("float64", "complex128", "int64") if d in dtypes), dtypes[0])
        default, *rest = itertools.product(*(range(len(axis)) for axis in spec.axes))
        for code in spec.conditions:
            if not holds(spec, spec.defaults, [code]):
                raise InputError(code.problem("is false for the defaults, the first value of each param"))
        random.Random(spec.op).shuffle(rest)
        self._choices = [default, *rest]
        sample = self._sample()
        chosen = cover_values(sample)
        # A tight cover changes many params at once, so that one which a backend lacks would hide the rest.
        self.singles = self.neighbours(spec.defaults, spec.defaults)
        self.covering = [self.settings(choice) for choice in dict.fromkeys([*chosen, *sample[:4]])]
        self.long = [s for s in self.covering if sizes.is_long(spec, s)]
        self.short = [s for s in self.covering if s not in self.long] or self.covering[:1]
        # The default op at its listed sizes.
        plain = [s for s in self.neighbours(spec.defaults, spec.size_params) if not sizes.is_long(spec, s)]
        shapes = [(sizes.lead_shape(spec, s), s) for s in plain or [spec.defaults]]
        self.roomy = max(shapes, key=lambda pair: math.prod(pair[0]))[1]
        self.deep = max(shapes, key=lambda pair: (sum(n > 1 for n in pair[0]), len(pair[0])))[1]

    def settings(self, choice: Choice) -> dict[str, Any]:
        return {name: value for axis, i in zip(self.spec.axes, choice) for name, value in axis[i].items()}

    def is_valid(self, settings: Settings) -> bool:
        key = self._spelling(settings, self._condition_params)
        if key not in self._valid:
            self._valid[key] = holds(self.spec, settings, self.spec.conditions)
        return self._valid[key]

    def _spelling(self, settings: Settings, params: list[str]) -> str:
        return repr([settings.get(name, self.spec.defaults[name]) for name in params])

    def choices(self) -> Iterator[Choice]:
        return (choice for choice in self._choices if self.is_valid(self.settings(choice)))

    def _sample(self) -> list[Choice]:
        """Some valid choices, with each value that any valid choice has."""
        found = list(itertools.islice(self.choices(), 100))
        seen = {value for choice in found for value in enumerate(choice)}
        for choice in self._choices if len(seen) < sum(map(len, self.spec.axes)) else ():
            if not seen.issuperset(enumerate(choice)) and self.is_valid(self.settings(choice)):
                found.append(choice)
                seen.update(enumerate(choice))
        return found

    def neighbours(self, settings: Settings, params: Collection[str]) -> list[Settings]:
        """The valid settings that differ from these on one axis, and only in `params`."""
        changed = ({**settings, **choice} for axis in self.spec.axes for choice in axis)
        near = [s for s in changed if s != settings and all(s[n] == settings[n] or n in params for n in s)]
        return [settings, *filter(self.is_valid, near)]

    def case(self, settings: Settings, dtype: str, **fields: Any) -> Case:
        return case_of(self.spec, settings, dtype, **fields)

    def slots(self, case: Case) -> Mapping[str, Slot]:
        key = self._spelling(case.settings, self.input_params), case.dtype, repr(case.mixed)
        if key not in self._slots:
            self._slots[key] = slots(self.spec, case)
        return self._slots[key]

    def allows(self, case: Case) -> bool:
        if case.dtype not in self.spec.model.dtypes:
            return False
        present = self.slots(case)
        return case.mixed.keys() <= present.keys() and can_draw(case, present)

    def first_fit(self, case: Case) -> Case:
        """The case, under other params if its regime fits only those."""
        others = (replace(case, settings=self.case(s, "").settings) for s in self.short)
        return next(filter(self.allows, itertools.chain([case], others)), case)

    @functools.cached_property
    def layouts(self) -> list[str]:
        several = len(self.spec.model.inputs) > 1
        return [name for name in LAYOUTS if name != CONJUGATED and (name != "mixed" or several)]

    def stretched(self, limit: int | None = None) -> list[Settings]:
        others = self.neighbours(self.deep, self.spec.reference_params)[1:]
        return list(itertools.islice(sizes.long_variants(self.spec, self.deep, others), limit))


grid_of = functools.cache(Grid)
