"""From a model's calls to their rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from opconform.api.models.recorded import FRAMEWORK, Kind, Recorded, Run
from opconform.api.models.subject import CallSubject, case_of, dtype_of, trial_of
from opconform.api.trial import Trial, expected
from opconform.checks import Check, Symptom
from opconform.errors import InputError
from opconform.lowering.refusals import Disagreement, DrawsRandomNumbers, MissingRule
from opconform.results import FAILURES, VERDICTS, Row, Status
from opconform.runner.judge import judge
from opconform.runner.options import Options
from opconform.runner.verdicts import Verdict

_IN_FLOAT64 = (
    "PyTorch's float64 kernel for the CPU differs from the definition too, "
    "so either the op is wrong in every dtype or opconform's rule for it is"
)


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
        place = {"module": call.module, "source": call.source, "call": call.text}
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
        if any(np.isnan(tensor.values).any() for tensor in trial.subject.example.floats):
            outcome.skip(judged, "inconclusive", "an input holds NaN, which came from an earlier step")
            return []
        verdicts = _verdicts(trial, judged)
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
            if found := _culprit(outcome, run, trial, verdict):
                culprits.append(found)
                outcome.skip([row.check], "inconclusive", f"it calls {found.call.label}, which is wrong")
                continue
        elif row.symptom in (Symptom.VALUE, Symptom.NON_FINITE, Symptom.SHAPE) and _differs_in_float64(trial):
            row.message = f"{row.message}\n{_IN_FLOAT64}"
        outcome.add(row)
    return culprits


def _verdicts(trial: Trial, checks: Sequence[Check]) -> list[Verdict]:
    ((bound, case),) = trial.cases.values()
    with trial.site() as site:
        # Here a refusal still has its type, and its own words.
        cast(CallSubject, trial.subject).evaluate()
        if checks:
            expected(site, bound, case)
        return [verdict for check in checks for verdict in judge(site, [bound], check, [case])]


def _reason(error: Exception) -> str:
    if isinstance(error, MissingRule):
        return f"opconform has no rule for {error.op}"
    if isinstance(error, DrawsRandomNumbers):
        return "it draws random numbers"
    if isinstance(error, MemoryError):
        return "there is not enough memory to judge it"
    return str(error).removeprefix("<check>: ").replace("the reference", "its code", 1)


def _differs_in_float64(trial: Trial) -> bool:
    with trial.site():
        try:
            cast(CallSubject, trial.subject).evaluate(verifies=True)
        except Disagreement:
            return True
    return False


def _culprit(whole: Outcome, run: Run, trial: Trial, verdict: Verdict) -> Outcome | None:
    """A derivative is made of other ops. If one of them is wrong on its own, that is the one to name."""
    request = verdict.request
    assert request
    with trial.site() as site:
        parts = run.parts(lambda: site.executor.submit(request)())
    for number, call in enumerate(parts, 1):
        if call.op == whole.call.op:
            continue
        call.module, call.source = whole.call.module, whole.call.source
        part = Outcome(call, whole.settings | {"part": number})
        _fill(part, run, [Check.FORWARD])
        if any(row.status in FAILURES for row in part.rows):
            for row in part.rows:
                row.check = verdict.row.check
                row.message = f"{row.message}\nit is called in the {row.check} of {whole.call.label}"
            return part
    return None
