"""What a backend and its binding declare that they cannot do."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from opconform.cases.data import slots
from opconform.checks import Check, Variant
from opconform.definition.scope import holds, scope
from opconform.dtypes import DTYPES
from opconform.errors import InputError
from opconform.ids import Case, spell
from opconform.oracle.limits import Precision
from opconform.runner.left_out import left_out
from opconform.spec.backend import Backend
from opconform.spec.binding import Binding, Gap
from opconform.spec.code import Code
from opconform.spec.op import Spec
from opconform.worker import protocol


@dataclass(frozen=True, eq=False)
class Bound:
    """One binding, of one op, on one backend."""

    spec: Spec
    backend: Backend
    binding: Binding

    @cached_property
    def codes(self) -> dict[str, Code]:
        return self.binding.codes

    @cached_property
    def names(self) -> set[str]:
        return self.spec.names_behind(self.codes.values())

    @cached_property
    def gaps(self) -> list[tuple[Gap, Code | None]]:
        return [*self.binding.gaps, *self.backend.gaps]

    @cached_property
    def _when(self) -> Code | None:
        return self.binding.code("when")

    @cached_property
    def precision(self) -> Precision:
        return Precision(self.binding.model.computes_in or self.backend.get("computes_in"))

    @cached_property
    def forms(self) -> list[str]:
        return self.backend.forms(self.binding)

    def applies(self, case: Case) -> bool:
        """Whether it has rows for a case. The main binding always has, if only to say why it did not run."""
        return not self.binding.variant or self._holds(self._when, case)

    def is_composed(self, case: Case) -> bool:
        return self.binding.model.composed != "False" and self._holds(self.binding.code("composed"), case)

    def settings(self, params: Mapping[str, Any]) -> dict[str, Any]:
        """The params and `let` values that the binding reads."""
        names = scope(self.spec, params, self.codes.values())
        read = {name for code in self.codes.values() for name in code.reads}
        for name in read & self.spec.lets.keys():
            try:
                protocol.encode(names[name])
            except TypeError as error:
                raise InputError(self.spec.lets[name].problem(f"a binding reads it, but {error}")) from None
        return {name: names[name] for name in (*self.spec.defaults, *self.spec.lets) if name in read}

    def lack(self, case: Case, check: Check, variant: Variant) -> str | None:
        """Why this cannot be run, if it cannot."""
        gaps = (gap.reason for gap in self._gaps(case, check, variant) if not gap.error)
        unclaimed = self.unclaimed(case, check)
        return (unclaimed and f"`leave_out` names {unclaimed}") or lack_for(self, case) or next(gaps, None)

    def unclaimed(self, case: Case, check: Check) -> str | None:
        rules = filter(None, [self.binding.model.leave_out, self.backend.get("leave_out")])
        return next(filter(None, (left_out(rule, self.spec, case, check) for rule in rules)), None)

    def lack_in_any_check(self, case: Case) -> str | None:
        for dtype in (case.dtype, *case.mixed.values()):
            if not self.backend.has_dtype(dtype, self.spec):
                return f"the backend has no {dtype}"
        if not self._holds(self._when, case):
            return f"the binding is run only where {self.binding.model.when}"
        if not DTYPES.keys().isdisjoint(case.mixed.values()) and not self.binding.model.mixed:
            return "the binding takes no mixed dtypes"
        return self.unnamed(case.settings) or self._new_input(case)

    def excuse(self, case: Case, check: Check, variant: Variant, error: str) -> Gap | None:
        """The gap that declares an exception, if one does. A missing derivative goes before any other."""
        gaps = self._gaps(case, check, variant, error)
        return max(gaps, key=lambda gap: gap.is_missing_derivative, default=None)

    def unnamed(self, settings: Mapping[str, Any]) -> str | None:
        """So that a param added to a spec never fails a binding that was written without it."""
        for name in settings if self.binding.only_named_params else ():
            if name in self.spec.reference_params and name not in self.names:
                return f"the binding does not name '{name}', so it has only {spell(self.spec.defaults[name])}"
        return None

    def _new_input(self, case: Case) -> str | None:
        """Likewise for an input that is absent by default."""
        optional = [
            n for n, found in self.spec.model.inputs.items() if found.when != "True" and n not in self.names
        ]
        if optional and self.binding.only_named_params:
            added = slots(self.spec, case).keys() - slots(self.spec, Case(case.op, case.dtype)).keys()
            return next((f"the binding does not name the input '{n}'" for n in optional if n in added), None)
        return None

    def _gaps(self, case: Case, check: Check, variant: Variant, error: str | None = None) -> Iterator[Gap]:
        for gap, when in self.gaps:
            if (
                (gap.error is None if error is None else gap.error and re.search(gap.error, error))
                and (not gap.checks or check in gap.checks or check.quantity.check in gap.checks)
                and (not gap.dtypes or case.dtype in gap.dtypes)
                and (not gap.variant or any(part in gap.variant for part in variant.parts))
                and self._holds(when, case)
            ):
                yield gap

    def _holds(self, condition: Code | None, case: Case) -> bool:
        return condition is None or holds_in(self.spec, condition, case)


@functools.lru_cache(maxsize=8)
def bounds_of(spec: Spec, backend: Backend) -> list[Bound]:
    return [Bound(spec, backend, binding) for binding in backend.bindings(spec)]


# An op's checks run one after another, and ask the same of each case.
@functools.lru_cache(maxsize=4096)
def lack_for(bound: Bound, case: Case) -> str | None:
    return bound.lack_in_any_check(case)


@functools.lru_cache(maxsize=4096)
def settings_for(bound: Bound, case: Case) -> Mapping[str, Any]:
    return bound.settings(case.settings)


@functools.lru_cache(maxsize=4096)
def holds_in(spec: Spec, condition: Code, case: Case) -> bool:
    return holds(spec, case.settings, [condition])
