"""All that judging needs beside the cases themselves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from opconform.backends.executor import Executor
from opconform.checks import Variant
from opconform.ids import Case
from opconform.oracle.cache import Oracle
from opconform.oracle.expected import USUAL
from opconform.oracle.limits import Precision
from opconform.oracle.targets import Expected
from opconform.runner import deviations
from opconform.runner.options import Options
from opconform.spec.known import Deviation
from opconform.spec.op import Spec
from opconform.worker.messages import Measure

# Each crash costs a start-up, and each hang a time-out.
MAX_CRASHES = 3
HALTED = f"this op has crashed the backend {MAX_CRASHES} times"


@dataclass(frozen=True)
class Site:
    executor: Executor
    oracle: Oracle
    options: Options
    # Finds the other ops that an identity calls.
    spec_of: Callable[[str], Spec | None]
    # Unexplained crashes on valid cases, by op.
    crashes: Counter[str] = field(default_factory=Counter)
    # Which of a case's calls to make.
    wants: Callable[[Variant], bool] = lambda variant: True
    # Looking for a failure's cause takes further calls.
    finds_causes: bool = True
    measure: Measure = Measure.NOTHING

    def expected(self, spec: Spec, case: Case, precision: Precision = USUAL) -> Expected:
        return self.oracle.expected(spec, case, self.options.seed, self.options.order, precision)

    def known(self, spec: Spec) -> list[Deviation]:
        """Raises Unavailable."""
        found = deviations.of_backend(self.executor.backend, spec)
        versions = self.executor.abilities.versions
        return [each for each in found if self.options.carry_known or each.applies_to(versions)]

    def is_halted(self, spec: Spec) -> bool:
        return self.crashes[spec.op] >= MAX_CRASHES
