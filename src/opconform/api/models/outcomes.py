"""From a model's calls to their rows."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np

from opconform.api.models.recorded import FRAMEWORK, Kind, Recorded, Run
from opconform.api.models.subject import CallSubject, case_of, dtype_of, trial_of
from opconform.api.trial import Trial, expected
from opconform.checks import Check, Symptom
from opconform.errors import InputError, TooLarge
from opconform.lowering.refusals import Disagreement, DrawsRandomNumbers, MissingRule, ReferenceRaised
from opconform.results import FAILURES, VERDICTS, Row, Status
from opconform.runner.judge import judge
from opconform.runner.options import Options
from opconform.runner.verdicts import Verdict

# The regime in which a result must be infinite exactly where the definition's is.
_EXACT_INFINITIES = "outside"
_FROM_EARLIER = "an input holds NaN or inf from an earlier step, which leaves the result undefined"
_IN_FLOAT64 = (
    "in float64 on the CPU it differs too: either the op is wrong there as well, or opconform's rule is"
)


class _Undefined(Exception):
    """The call has no right result."""


@dataclass(eq=False)
class Outcome:
    call: Recorded
    # Its number among the distinct calls, as `call`; and as `part`, among those that another makes in turn.
    settings: dict[str, int]
    rows: list[Row] = field(default_factory=list)

    @property
    def case(self) -> str:
        return case_of(self.call, self.settings).id

    @property
    def is_part(self) -> bool:
        return "part" in self.settings

    @property
    def is_float(self) -> bool:
        return any(name.startswith(("float", "bfloat", "complex")) for name in self.call.dtypes)

    @property
    def is_judged(self) -> bool:
        return all(row.status in VERDICTS for row in self.rows)

    def add(self, row: Row) -> None:
        call = self.call
        place = {
            "module": call.module,
            "source": call.source,
            "call": call.text,
            "inner": self.is_part or None,
        }
        self.rows.append(replace(row, op=call.op, case=self.case, **place))  # type: ignore[arg-type]

    def skip(self, checks: Sequence[Check], status: Status, reason: str) -> None:
        for check in checks:
            self.add(Row("", FRAMEWORK, check, "", "", dtype_of(self.call), status, message=reason))


def outcomes_of(run: Run, options: Options) -> Iterator[Outcome]:
    """In the model's order. A call to which no check applies has none."""
    has_crashed = False
    with run.replaying():
        for number, call in enumerate(run.calls, 1):
            outcome, parts = Outcome(call, {"call": number}), []
            checks = [c for c in options.selected_checks if call.is_differentiable or c is Check.FORWARD]
            if has_crashed:
                outcome.skip(checks, "not_run", "an earlier call left the device unusable")
            elif checks:
                parts = _fill(outcome, run, checks)
            has_crashed = has_crashed or any(row.status == "crash" for row in outcome.rows)
            yield from [outcome, *parts] if outcome.rows else []


def _fill(outcome: Outcome, run: Run, checks: list[Check]) -> list[Outcome]:
    """Gives the calls inside this one that are at fault in its place."""
    call = outcome.call
    if call.obstacle:
        outcome.skip(checks, "unsupported", call.obstacle)
        return []
    # The ops of a function's forward pass have rows of their own. It only has to be lowered.
    judged = [check for check in checks if check is not Check.FORWARD or call.kind is not Kind.FUNCTION]
    try:
        trial = trial_of(run, call, Options(checks=tuple(checks)), outcome.case)
        verdicts = _verdicts(trial, judged)
    except _Undefined as error:
        outcome.skip(judged, "inconclusive", str(error))
        return []
    except (InputError, MemoryError) as error:
        if checks[0] is Check.FORWARD and checks[1:]:
            # What has no derivative may still have a value.
            _fill(outcome, run, checks[:1])
            checks = checks[1:]
        outcome.skip(checks, "unsupported", _reason(error))
        return []
    culprits = []
    for verdict in verdicts:
        row = verdict.row
        if row.status == "fail" and row.check is not Check.FORWARD:
            parts = _parts(run, trial, verdict)
            if found := _culprit(outcome, run, parts, row.check):
                culprits.append(found)
                outcome.skip([row.check], "inconclusive", f"it calls {found.call.label}, which is wrong")
                continue
            if own := dict.fromkeys(part.label for part in parts if part.is_derivative):
                row.message = f"{row.message}\nits {row.check} calls {', '.join(own)}"
        elif row.symptom in (Symptom.VALUE, Symptom.NON_FINITE, Symptom.SHAPE) and _differs_in_float64(trial):
            row.message = f"{row.message}\n{_IN_FLOAT64}"
        outcome.add(row)
    return culprits


def _verdicts(trial: Trial, checks: Sequence[Check]) -> list[Verdict]:
    ((bound, case),) = trial.cases.values()
    cases = dict.fromkeys(checks, case)
    inputs = [tensor.values for tensor in trial.subject.example.floats]
    if any(np.isnan(x).any() for x in inputs):
        raise _Undefined(_FROM_EARLIER)
    with trial.site() as site:
        # Here a refusal still has its type, and its own words.
        results = cast(CallSubject, trial.subject).evaluate()
        if any(np.isnan(y).any() for y in results) and any(np.isinf(x).any() for x in inputs):
            raise _Undefined(_FROM_EARLIER)
        if any(np.size(y) and np.isnan(y).all() for y in results):
            raise _Undefined("its right result is NaN, since its inputs lie outside the op's domain")
        if Check.FORWARD in cases and _means_infinities(inputs, results):
            cases[Check.FORWARD] = replace(case, regime=_EXACT_INFINITIES)
        for each in cases.values():
            # The judge has a row for a case that does not fit.
            with contextlib.suppress(TooLarge):
                expected(site, bound, each)
        return [verdict for check, each in cases.items() for verdict in judge(site, [bound], check, [each])]


def _means_infinities(inputs: Sequence[Any], results: Sequence[Any]) -> bool:
    """As a mask does. Beside a NaN, or from an input of +inf, they are what an earlier overflow left."""
    is_accident = any(np.isnan(y).any() for y in results) or any(np.isposinf(x).any() for x in inputs)
    return not is_accident and any(np.isinf(y).any() for y in results)


def _reason(error: BaseException) -> str:
    if isinstance(error, ReferenceRaised) and isinstance(error.__cause__, MissingRule):
        error = error.__cause__
    if isinstance(error, ReferenceRaised):
        return f"it cannot be run in float64 on the CPU, which lowering it takes: {error.__cause__}"
    if isinstance(error, MissingRule):
        return f"opconform has no rule for {error.op}"
    if isinstance(error, DrawsRandomNumbers):
        return "it draws random numbers"
    if isinstance(error, MemoryError):
        return "there is not enough memory to judge it"
    # Without the place of a spec that is no file, and without the advice to a reference's author.
    cause = re.sub(r"^<check>:\d*:? (reference: )?", "", str(error)).partition("; ")[0]
    return cause.replace("the reference", "its code", 1)


def _differs_in_float64(trial: Trial) -> bool:
    with trial.site():
        try:
            cast(CallSubject, trial.subject).evaluate(verifies=True)
        except Disagreement:
            return True
    return False


def _parts(run: Run, trial: Trial, verdict: Verdict) -> Sequence[Recorded]:
    request = verdict.request
    assert request
    with trial.site() as site:
        return run.parts(lambda: site.executor.submit(request)())


def _culprit(whole: Outcome, run: Run, parts: Sequence[Recorded], check: Check) -> Outcome | None:
    """A derivative is made of other ops. If one of them is wrong on its own, that is the one to name."""
    for number, call in enumerate(parts, 1):
        if call.op == whole.call.op or call.is_derivative:
            continue
        call.module, call.source = whole.call.module, whole.call.source
        part = Outcome(call, whole.settings | {"part": number})
        _fill(part, run, [Check.FORWARD])
        if any(row.status in FAILURES for row in part.rows):
            for row in part.rows:
                row.check = check
                row.message = f"{row.message}\nit is called in the {check} of {whole.call.label}"
            return part
    return None
