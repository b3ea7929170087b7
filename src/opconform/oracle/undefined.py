"""A reference that is NaN whatever it is given, against which no kernel could fail."""

from typing import Any

import numpy as np

from opconform.cases.data import can_draw, draw_operands, slots
from opconform.cases.regimes import REGIMES
from opconform.definition.overrides import overridden
from opconform.definition.scope import scope
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec


def refuse_nan(spec: Spec, case: Case, expected: Expected) -> None:
    """One such case proves nothing, as `log` of negative values shows. So each moderate regime is tried."""
    if not REGIMES[case.regime].tame or not any(
        _is_nan(t.value) for t in expected.targets["forward"].values()
    ):
        return
    moderate = (Case(spec.op, case.dtype, regime=name) for name, regime in REGIMES.items() if regime.tame)
    outputs = [_outputs(spec, other) for other in moderate if can_draw(other, slots(spec, other))]
    for index, values in enumerate(zip(*outputs)):
        if all(map(_is_nan, values)):
            which = f"output {index} is" if len(outputs[0]) > 1 else "is"
            cause = f"{which} NaN everywhere on ordinary inputs; mend it, or give the inputs a 'range'"
            raise InputError(spec.reference.problem(cause))


@overridden()
def _outputs(spec: Spec, case: Case) -> tuple[Any, ...]:
    return reference_outputs(spec, scope(spec, {}) | draw_operands(spec, case, 0).inputs(spec))


def _is_nan(values: Any) -> bool:
    return bool(np.size(values)) and bool(np.all(values != values))
