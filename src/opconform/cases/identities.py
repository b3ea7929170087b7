"""The cases on which an identity is checked."""

from collections.abc import Iterable

from opconform.cases.data import can_draw, slots
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.definition.scope import holds
from opconform.dtypes import FLOATS
from opconform.ids import Case
from opconform.spec.op import Spec


def identity_cases(spec: Spec, name: str, cases: Iterable[Case]) -> list[Case]:
    identity = spec.model.identities[name]
    where = [spec.code(text, "identities", name, "where", i) for i, text in enumerate(identity.where)]
    pinned = (
        case_of(spec, {**case.settings, **identity.params}, case.dtype, regime=case.regime)
        for case in cases
        if REGIMES[case.regime].tame and case.dtype in FLOATS
    )
    valid = (case for case in dict.fromkeys(pinned) if holds(spec, case.settings, [*spec.conditions, *where]))
    return [case for case in valid if can_draw(case, slots(spec, case, name))]
