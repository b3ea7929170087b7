"""Cases under their one canonical id."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opconform import ids
from opconform.cases.data import can_draw, slots
from opconform.cases.regimes import REGIMES
from opconform.definition.scope import holds
from opconform.dtypes import FLOATS, INTEGERS
from opconform.errors import InputError, suggest
from opconform.ids import Case
from opconform.spec.op import Spec
from opconform.worker.layouts import LAYOUTS

_MIXED = "an input with 'mixed: true' or 'dtype: int64'"


def case_of(spec: Spec, settings: Mapping[str, Any], dtype: str, **fields: Any) -> Case:
    # By spelling, since 1, 1.0 and true are equal in Python but not to a framework.
    off_default = {
        name: value
        for name, value in sorted(settings.items())
        if name not in spec.defaults or repr(value) != repr(spec.defaults[name])
    }
    case = Case(spec.op, dtype, off_default, **fields)
    return replace(
        case, mixed={name: other for name, other in case.mixed.items() if other != dtype or other in INTEGERS}
    )


def resolve(spec: Spec, text: str) -> Case:
    """The case that an id describes, whether or not a tier holds it."""
    case = ids.parse(text)
    inputs = spec.model.inputs
    indices = [name for name, declared in inputs.items() if declared.dtype == "int64"]
    expected: list[tuple[Any, Any, str]] = [
        ([case.op], [spec.op], "this op"),
        (case.settings, [*spec.defaults, *inputs], f"a param or an input of {spec.op}"),
        ([case.dtype], spec.model.dtypes, f"a dtype of {spec.op}"),
        ([case.layout, case.gy_layout], LAYOUTS, "a layout"),
        ([case.regime], REGIMES, "a regime"),
        ([case.focus] if case.focus else [], inputs, "an input"),
        (case.mixed, [name for name in inputs if inputs[name].mixed or name in indices], _MIXED),
        ([dtype for name, dtype in case.mixed.items() if name not in indices], FLOATS, "a float dtype"),
        ([dtype for name, dtype in case.mixed.items() if name in indices], INTEGERS, "an integer dtype"),
    ]
    for names, known, what in expected:
        for name in names:
            if name not in known:
                raise InputError(f"case '{text}': '{name}' is not {what}{suggest(name, known)}")
    for name, value in case.settings.items():
        if isinstance(value, str) and (listed := spec.values(name)) and all(type(v) is bool for v in listed):
            raise InputError(f"case '{text}': '{value}' is text; give '{name}' true or false")
    for code in spec.conditions:
        if not holds(spec, case.settings, [code]):
            raise InputError(f"case '{text}': {code.problem('is false')}")
    if not can_draw(case, slots(spec, case)):
        raise InputError(
            f"case '{text}': regime {case.regime} does not fit the inputs' ranges in {case.dtype}"
        )
    plain = case_of(spec, case.settings, case.dtype, mixed=case.mixed)
    return replace(case, settings=plain.settings, mixed=plain.mixed)
