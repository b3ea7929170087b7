"""One dtype's share of a check: the example's rows, then those of the derived cases."""

import contextlib
import functools
import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from opconform.api import derived, specs
from opconform.api.asked import Asked, nothing_to_differentiate
from opconform.api.errors import WrongCall
from opconform.api.executor import InProcess
from opconform.api.sizing import Sizing
from opconform.api.subject import Subject
from opconform.cases.data import draw_operands
from opconform.checks import Check, Symptom, Variant
from opconform.dtypes import has_derivatives
from opconform.errors import InputError, TooLarge
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.oracle.targets import Expected
from opconform.results import Row, Shapes, add_shapes
from opconform.runner.jobs import Job, forward_request
from opconform.runner.judge import judge
from opconform.runner.site import Site
from opconform.runner.support import Bound
from opconform.runner.verdicts import without_targets
from opconform.spec.op import Spec
from opconform.worker.messages import Computed

_ON_TAPE = (
    "A NumPy reference is recorded in order to derive its tolerances and derivatives, "
    "so it cannot assign into an array, or pass one to a compiled library."
)


@dataclass(eq=False)
class Trial:
    subject: Subject
    asked: Asked
    rows: list[Row] = field(default_factory=list)
    # Each case that has rows, by id.
    cases: dict[str, tuple[Bound, Case]] = field(default_factory=dict)
    # The derived cases for which the reference has no answer, each with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    shapes: dict[str, Shapes] = field(default_factory=dict)

    @cached_property
    def executor(self) -> InProcess:
        return InProcess(specs.backend(self.subject.example.framework), self.subject)

    @contextlib.contextmanager
    def site(self) -> Iterator[Site]:
        """Whatever happens inside, the caller's state is afterwards what it was."""
        example = self.subject.example
        with contextlib.ExitStack() as stack:
            stack.callback(random.setstate, random.getstate())
            stack.callback(np.random.set_state, np.random.get_state())
            # Hard regimes overflow on purpose, and the caller may have made warnings errors.
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(np.errstate(all="ignore"))
            stack.enter_context(example.host.borrowed(self.subject.dtypes.values()))
            stack.enter_context(example.modules_restored())
            yield Site(self.executor, Oracle(None), self.asked.options, lambda op: None)

    def judge_example(self) -> list[Check]:
        """Gives the checks that go on. One that the kernel cannot make here would fail alike elsewhere."""
        checks = self.asked.options.selected_checks
        with self.site() as site:
            if site.options.order and not any(map(has_derivatives, self.subject.returned.dtypes.values())):
                raise nothing_to_differentiate("the reference returns no float tensor")
            bound, case = self._bound(specs.example_spec(self.subject)), derived.example_case(self.subject)
            if self.subject.dtype != self.subject.example.dtype:
                bound = self._bound(bound.spec, may_refuse=True)
            try:
                expected(site, bound, case)
            except TooLarge as error:
                self._refuse(bound, case, checks, error)
                return checks
            except InputError as error:
                advice = [_ON_TAPE] * self.subject.returned.is_numpy
                raise WrongCall(*error.problems, *advice) from error.__cause__
            self._judge(site, bound, case, checks)
        stuck = (
            r
            for r in self.rows
            if (r.status == "unsupported" or r.symptom in (Symptom.EXCEPTION, Symptom.CRASH))
            and not r.variant
        )
        return sorted(set(checks) - {row.check for row in stuck}, key=checks.index)

    def sizing(self) -> Sizing:
        with self.site() as site:
            return derived.sizing(self.subject, functools.partial(self._accepts, site))

    def judge_derived(self, sizing: Sizing, checks: list[Check]) -> None:
        with self.site() as site:
            bound = self._bound(specs.derived_spec(self.subject, sizing), may_refuse=True)
            accepts = functools.partial(self._accepts, site)
            for case in derived.derived_cases(self.subject, bound.spec, self.asked.tier, accepts):
                try:
                    expected(site, bound, case)
                except TooLarge as error:
                    self._refuse(bound, case, checks, error)
                    continue
                except InputError as error:
                    self.left_out[case.id] = str(error)
                    continue
                self._judge(site, bound, case, checks)
                if any(row.status == "crash" for row in self.rows):
                    return

    def _judge(self, site: Site, bound: Bound, case: Case, checks: list[Check]) -> None:
        """All checks of a case at once, while the oracle still has it in memory."""
        self.cases[case.id] = bound, case
        for verdict in (verdict for check in checks for verdict in judge(site, [bound], check, [case])):
            self.rows.append(verdict.row)
            add_shapes(self.shapes, {case.id: verdict.shapes})

    def _refuse(self, bound: Bound, case: Case, checks: list[Check], error: TooLarge) -> None:
        self.rows += [without_targets(Job(bound, case, check, Variant()), error).row for check in checks]

    def _bound(self, spec: Spec, may_refuse: bool = False) -> Bound:
        asked, gaps = self.asked, [specs.REFUSAL] * may_refuse
        binding = specs.binding(self.subject.example, asked.mutates, asked.computes_in, gaps, asked.forms)
        return Bound(spec, self.executor.backend, binding)

    def _accepts(self, site: Site, spec: Spec, case: Case) -> bool:
        request = forward_request(self._bound(spec), case, draw_operands(spec, case, site.options.seed))
        return isinstance(self.executor.submit(request)(), Computed)


def expected(site: Site, bound: Bound, case: Case) -> Expected:
    return site.expected(bound.spec, case, bound.precision)
