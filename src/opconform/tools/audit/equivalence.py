"""Whether a mutant is the control in disguise. Decided on other inputs, without the tolerance model."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from opconform.cases.data import can_draw, direction, draw_operands, slots
from opconform.cases.tiers import combinations
from opconform.definition.scope import scope
from opconform.dtypes import has_derivatives
from opconform.errors import InputError
from opconform.ids import Case
from opconform.lowering.written import reference_outputs
from opconform.oracle.outputs import held, outputs_for
from opconform.oracle.targets import Expected
from opconform.spec.op import Spec
from opconform.tools.audit.mutants import TELLING, Mutant
from opconform.tools.audit.trials import Trials
from opconform.worker.messages import Computed, Reply

_OTHER_SEED = 1_000_003
# Above float64's noise in a value that is zero by construction, and below float32's rounding.
_RELATIVE, _ABSOLUTE = 1e-9, 1e-10
# A subnormal beside a large term may tip one rounding in float16, which is no fault.
_PAST_ROUNDING = 0.1
_SMOOTH = ("normal", "large", "normal", "small")
# Only values are compared here, since derivatives at such points may be kinks or noise.
_ROUGH = ("huge", "ties", "zeros", "spread")


@dataclass
class Probes:
    """`source` gives the inputs' ranges."""

    trials: Trials
    source: Spec
    plain: Sequence[Case]
    _data: dict[tuple[Case, int], Expected | None] = field(default_factory=dict)
    _controls: dict[tuple[Case, int, str], Reply] = field(default_factory=dict)

    def witness(self, mutant: Mutant, reached: Sequence[Case] = ()) -> Case | None:
        """A case like the one on which the mutant and the control differ; None if there is none.

        A kind that needs special values is tried on the cases that it has `reached`, drawn anew.
        """
        share = _PAST_ROUNDING if mutant.kind == "flushes" else _RELATIVE
        for index, case in enumerate(reached if mutant.kind in (*TELLING, "lazy") else self._cases(mutant)):
            data = self._draw(case, index)
            if data is None or (mutant.quantity != "forward" and not _is_differentiable(data)):
                continue
            if (key := (case, index, mutant.quantity)) not in self._controls:
                self._controls[key] = self._ask(Mutant(quantity=mutant.quantity), case, data)
            control = self._controls[key]
            if isinstance(control, Computed) and _differ(control, self._ask(mutant, case, data), share):
                return case
        return None

    def _cases(self, mutant: Mutant) -> Iterator[Case]:
        strided = {"layout": "stepped", "gy_layout": "stepped"} if mutant.kind == "strides" else {}
        # A param may matter only beside a value of another, which the quick tier need not pair it with.
        pool = combinations(self.source) if mutant.source in self.source.defaults else self.plain
        cases = [Case(c.op, mutant.dtype or self.source.trial_dtype, c.settings, **strided) for c in pool]  # type: ignore[arg-type]
        cases = list(
            dict.fromkeys(case for case in cases if mutant.reaches(case) and self._has(mutant, case))
        )
        # The defaults, and then mixtures of other values.
        cases[1:] = sorted(cases[1:], key=lambda c: (-len(c.settings), random.Random(c.id).random()))[:5]
        regimes = [*_SMOOTH, *_SMOOTH[:2], *(_ROUGH if mutant.quantity == "forward" else ())]
        for index, regime in enumerate(regimes if cases else ()):
            case = cases[index % len(cases)]
            hard = replace(case, regime=regime)
            yield hard if can_draw(hard, slots(self.source, hard)) else case

    def _has(self, mutant: Mutant, case: Case) -> bool:
        named = {mutant.tensor, mutant.source} & self.source.model.inputs.keys()
        return (mutant.quantity == "forward" and named == {mutant.tensor}) or named <= slots(
            self.source, case
        ).keys()

    def _draw(self, case: Case, index: int) -> Expected | None:
        if (case, index) not in self._data:
            self._data[case, index] = None
            with contextlib.suppress(InputError):
                self._data[case, index] = _unjudged(self.source, case, self._seed + index)
        return self._data[case, index]

    @property
    def _seed(self) -> int:
        return self.trials.site.options.seed + _OTHER_SEED

    def _ask(self, mutant: Mutant, case: Case, data: Expected) -> Reply:
        request = self.trials.job(mutant, case, mutant.kind == "stale").request(data, self._seed + 100)
        return self.trials.site.executor.submit(request)()


def without_ranges(spec: Spec) -> Spec:
    inputs = {
        name: declared.model_copy(update={"range": None}) if declared.is_float else declared
        for name, declared in spec.model.inputs.items()
    }
    return replace(spec, model=spec.model.model_copy(update={"inputs": inputs}))


def _unjudged(spec: Spec, case: Case, seed: int) -> Expected:
    """A call's data without the oracle."""
    operands = draw_operands(spec, case, seed)
    ys = reference_outputs(spec, scope(spec, case.settings) | operands.inputs(spec))
    outputs = outputs_for(spec, case, ys)
    gy = [
        direction(spec, case, seed, f"gy {i}", np.shape(held(y, o)), o.dtype)
        if has_derivatives(o.dtype)
        else None
        for i, (y, o) in enumerate(zip(ys, outputs))
    ]
    first, second = (
        {
            n: direction(spec, case, seed, f"{k} {n}", operands.arrays[n].shape, operands.dtypes[n])
            for n in operands.variables
        }
        for k in "vw"
    )
    return Expected(operands, gy, first, second, {}, tuple(output.dtype for output in outputs))


def _is_differentiable(data: Expected) -> bool:
    return bool(data.operands.variables) and any(gy is not None for gy in data.gy)


def _differ(control: Computed, other: Reply, share: float) -> bool:
    if not isinstance(other, Computed) or other.changed or len(control.results) != len(other.results):
        return True
    for right, found in ((a.values, b.values) for a, b in zip(control.results, other.results) if a and b):
        if right.shape != found.shape:
            return True
        if right.dtype.kind in "iub" and not np.array_equal(right, found):
            return True
        finite = np.isfinite(right)
        right, found = 1.0 * right[finite], 1.0 * found[finite]
        if not np.all(np.abs(found - right) <= share * np.max(np.abs(right), initial=0) + _ABSOLUTE):
            return True
    return False
