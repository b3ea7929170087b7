"""What a check found."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from opconform import report
from opconform.api.errors import WrongCall
from opconform.api.summary import summary
from opconform.api.trial import Trial, expected
from opconform.checks import FORMS, Check, Variant
from opconform.dtypes import natural
from opconform.errors import suggest
from opconform.report.resolution import undetected
from opconform.results import FAILURES, FORMAT, BackendInfo, OpInfo, Results, Row, RunInfo, dumps
from opconform.runner.jobs import Job
from opconform.worker import jobs


@dataclass(frozen=True)
class Tensors:
    """One case, as the kernel got it."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    # The modules' parameters and buffers, by name.
    state: dict[str, Any]
    # One for each float output, if a derivative was checked.
    gy: tuple[Any, ...]
    # By input, for a JVP or a double backward.
    tangents: dict[str, Any]
    # The right results in NumPy, by check and then by tensor.
    expected: dict[str, dict[str, Any]]


class Report:
    """The result of `opconform.check`. `str()` gives a summary."""

    def __init__(self, trials: Sequence[Trial], run: RunInfo) -> None:
        self._trials = trials
        example, abilities = trials[0].subject.example, trials[0].executor.abilities
        self._results = Results(
            FORMAT,
            [row for trial in trials for row in trial.rows],
            [replace(run, function="check", arguments=example.plain_arguments, unjudged=self._unjudged)],
            {example.framework: BackendInfo(example.framework, abilities.versions, abilities.device)},
            {example.op: OpInfo(family="python")},
            shapes={case: shapes for trial in trials for case, shapes in trial.shapes.items()},
        )

    @property
    def ok(self) -> bool:
        """Whether nothing failed, and something passed in every check and dtype that was asked for."""
        has_failed = any(row.status in (*FAILURES, "spec_error") for row in self._results.results)
        return not has_failed and not self._shortfalls

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """As in results.json."""
        return list(json.loads(dumps(self._results))["results"])

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Writes results.json, index.html, matrix.md and junit.xml."""
        report.write(self._results, Path(folder))

    def case(self, case: str) -> Tensors:
        """New tensors with the values, strides and device of the case that has this id."""
        trial = self._trial_of(case)
        example, (bound, found) = trial.subject.example, trial.cases[case]
        with trial.site() as site:
            right = expected(site, bound, found)
            # The check that reads the most.
            check = next(
                c for c in (Check.DOUBLE_BACKWARD, Check.BACKWARD, Check.FORWARD) if c in right.targets
            )
            request = Job(bound, found, check, Variant()).request(right, site.options.seed)
            call, _ = jobs.prepare(example.host, {}, trial.executor.with_strides(request))
            tensors = call.tensors | {
                name: example.host.as_variable(call.tensors[name]) for name in call.variables
            }
        tensors |= {name: tensors[other] for name, other in call.aliases.items()}
        return Tensors(
            *example.arguments(tensors),
            {held.name: tensors[name] for name, tensor in example.tensors.items() for held in tensor.held},
            tuple(gy for gy in call.gy if gy is not None),
            call.tangents,
            {
                str(q): {name: np.array(natural(t.value, t.dtype)) for name, t in targets.items()}
                for q, targets in right.targets.items()
            },
        )

    def _trial_of(self, case: str) -> Trial:
        trial = next((trial for trial in self._trials if case in trial.cases), None)
        if trial is None:
            known = [name for trial in self._trials for name in trial.cases]
            raise WrongCall(f"the report has no case {case!r}{suggest(case, known)}")
        return trial

    def __bool__(self) -> bool:
        # So that `assert opconform.check(...)` can fail.
        return self.ok

    def __str__(self) -> str:
        return summary(self._trials, self.ok, self._shortfalls)

    __repr__ = __str__

    @cached_property
    def _unjudged(self) -> list[str]:
        return [
            f"{check} was asked for, and has no verdict in {trial.subject.dtype}: {_why(trial, check)}"
            for trial in self._trials
            for check in trial.asked.options.selected_checks
            if not any(row.check == check and row.status in ("pass", *FAILURES) for row in trial.rows)
        ] + [
            f"{form} was asked for, and has no verdict in {trial.subject.dtype}: {_why_not(trial, form)}"
            for trial in self._trials
            for form in trial.asked.forms
            if not any(row.status in ("pass", *FAILURES) for row in _rows_in(trial, form))
        ]

    @cached_property
    def _shortfalls(self) -> list[str]:
        """Why it would not be ok even without a failure."""
        options, unchecked = self._trials[0].asked.options, self._unjudged
        blunt = "\n  ".join(undetected(self._results, options.must_detect))
        refused = {f"{row.case} was not run: {row.message}" for row in self._results.results if row.too_large}
        return sorted(refused) + unchecked + [blunt.replace("--must-detect", "must_detect", 1)] * bool(blunt)


def _why(trial: Trial, check: Check) -> str:
    row = next(row for row in trial.rows if row.check == check)
    return "it is unsupported" if row.status == "unsupported" else str(row.message)


def _rows_in(trial: Trial, form: str) -> list[Row]:
    return [row for row in trial.rows if row.variant in FORMS.get(form, [form])]


def _why_not(trial: Trial, form: str) -> str:
    return next(
        (str(row.message) for row in _rows_in(trial, form)), "the framework or the example has no such form"
    )
