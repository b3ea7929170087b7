"""What a check of a model found."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from opconform.api.errors import WrongCall
from opconform.api.models import summary
from opconform.api.models.outcomes import Outcome
from opconform.api.models.recorded import FRAMEWORK, Run
from opconform.api.models.subject import trial_of
from opconform.api.report import Report, Tensors
from opconform.api.trial import Trial
from opconform.errors import suggest
from opconform.report.text import plural
from opconform.results import FAILURES, FORMAT, VERDICTS, BackendInfo, OpInfo, Results, RunInfo
from opconform.runner.options import Options


class ModelReport(Report):
    """The result of `opconform.check_model`. Its rows are in the model's order."""

    def __init__(self, run: Run, options: Options, outcomes: Sequence[Outcome], info: RunInfo) -> None:
        self._run, self._options, self._outcomes = run, options, outcomes
        settings = {"compile": run.compiler} if run.compiler else {}
        self._results = Results(
            FORMAT,
            [row for outcome in outcomes for row in outcome.rows],
            [replace(info, function="check_model", unjudged=self._unjudged)],
            {FRAMEWORK: BackendInfo(FRAMEWORK, run.host.versions, run.device, settings)},
            {outcome.call.op: OpInfo(run.name, outcome.call.label) for outcome in outcomes},
        )

    def listing(self) -> str:
        """A line for each call, in the model's order."""
        return summary.listing(self._outcomes)

    def case(self, case: str) -> Tensors:
        with self._run.replaying():
            return super().case(case)

    def __str__(self) -> str:
        return summary.summary(self._run, self._outcomes, self.ok, self._shortfalls)

    __repr__ = __str__

    def _trial_of(self, case: str) -> Trial:
        """Made anew, since all calls' tensors in float64 would take several times the model's memory."""
        by_case = {outcome.case: outcome for outcome in self._outcomes}
        if case not in by_case:
            raise WrongCall(f"the report has no case {case!r}{suggest(case, by_case)}")
        outcome = by_case[case]
        if not (checks := [row.check for row in outcome.rows if row.status in VERDICTS]):
            raise WrongCall(f"the case {case!r} was not judged: {outcome.rows[0].message}")
        return trial_of(
            self._run, outcome.call, Options(checks=("forward",) if outcome.is_part else (*checks,)), case
        )

    @cached_property
    def _unjudged(self) -> list[str]:
        # A model's masks and indices alone say nothing of it.
        telling = [outcome for outcome in self._outcomes if outcome.is_float] or self._outcomes
        judged = {row.check for o in telling for row in o.rows if row.status in ("pass", *FAILURES)}
        return [
            f"{check} was asked for, and no call has a verdict in it"
            for check in self._options.selected_checks
            if check not in judged
        ]

    @cached_property
    def _shortfalls(self) -> list[str]:
        too_large = {row.case for row in self._results.results if row.too_large}
        return self._unjudged + [f"{plural(len(too_large), 'call')} did not fit into memory"] * bool(
            too_large
        )
