"""A row with the typed facts behind it, and how a reply becomes one."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from opconform.cases.data import Operands, slots
from opconform.cases.regimes import REGIMES
from opconform.checks import Symptom
from opconform.errors import InputError, TooLarge
from opconform.ids import Case
from opconform.oracle.targets import Target
from opconform.results import Defect, Row, Shapes, Status
from opconform.runner.compare import Comparison, Graded, detail
from opconform.runner.jobs import Job
from opconform.spec.known import Alternative, Deviation
from opconform.spec.op import Spec
from opconform.worker.messages import BadBinding, Computed, Crashed, Declined, Raised, Reply, Request


@dataclass
class Verdict:
    job: Job
    row: Row
    # Of the call that decided it, if one did. One that had to be refused has no targets.
    request: Request | None = None
    targets: Mapping[str, Target] | None = None
    reply: Reply | None = None
    # Where values were compared: the tensors, and what they were computed from.
    graded: Sequence[Graded] = ()
    operands: Operands | None = None
    # Of each known deviation that covers the row: which alternative, and whether it explains a failure.
    alternatives: Sequence[Alternative] = ()
    covered_by: dict[Deviation, bool] = field(default_factory=dict)

    @property
    def shapes(self) -> Shapes:
        """Of the case's inputs. One that the spec computes has a shape only once it was drawn."""
        spec = self.job.bound.spec
        if self.operands:
            inputs = self.operands.inputs(spec)
            return {
                name: list(np.shape(inputs[name])) for name in spec.model.inputs if inputs[name] is not None
            }
        return {} if self.row.status == "spec_error" else _declared_shapes(spec, self.job.case)

    @property
    def lacks_derivative(self) -> bool:
        """Whether the framework refused the call for want of a derivative rule."""
        if not isinstance(self.reply, Raised):
            return False
        job = self.job
        gap = job.bound.excuse(job.case, job.check, job.variant, self.reply.text)
        return gap is not None and gap.is_missing_derivative


# An op's checks run one after another, and ask the same of each case.
@functools.lru_cache(maxsize=4096)
def _declared_shapes(spec: Spec, case: Case) -> Shapes:
    try:
        present = slots(spec, case)
    except InputError:
        return {}
    shapes = {name: present[slot.same_as or name].shape for name, slot in present.items()}
    return {name: list(shape) for name, shape in shapes.items() if shape is not None}


def without_call(job: Job, status: Status, message: str) -> Verdict:
    row = job.row(status, message)
    row.left_out = job.bound.unclaimed(job.case, job.check) if status == "unsupported" else None
    return Verdict(job, row)


def without_targets(job: Job, error: InputError) -> Verdict:
    if not isinstance(error, TooLarge):
        return without_call(job, "spec_error", str(error))
    return Verdict(job, replace(job.row("not_run", str(error)), too_large=True))


def failed(job: Job, symptom: Symptom, message: str) -> Row:
    row = job.row("crash" if symptom is Symptom.CRASH else "fail", message)
    row.symptom = symptom
    return row


def without_results(job: Job, reply: Raised | Declined | BadBinding | Crashed) -> Row:
    match reply:
        case Crashed():
            return failed(job, Symptom.CRASH, reply.account)
        case BadBinding():
            return job.row("spec_error", reply.problem)
        case Declined():
            return job.row("unsupported", reply.reason)
    if gap := job.bound.excuse(job.case, job.check, job.variant, reply.text):
        return job.row("unsupported", f"{gap.reason} ({reply.text.splitlines()[0][:200]})")
    if REGIMES[job.case.regime].may_refuse:
        return job.row("unsupported", f"it refuses this edge case ({reply.text.splitlines()[0][:200]})")
    row = failed(job, Symptom.EXCEPTION, f"{reply.text} (at {reply.place})")
    row.traceback = reply.traceback or None
    return row


def compared(job: Job, comparison: Comparison, reply: Computed) -> Row:
    if reply.changed:
        changed = f"the call changed its input {', '.join(reply.changed)}"
        row = failed(job, Symptom.CHANGED, "; ".join(filter(None, [changed, comparison.message])))
        row.tensors = list(reply.changed)
    elif comparison.symptom:
        row = failed(job, comparison.symptom, comparison.message)
        row.rule, row.tensors, worst = comparison.rule, list(comparison.wrong) or None, comparison.worst
        row.detail = detail(worst) if worst and worst.wrong.any() else None
    elif not comparison.elements:
        # An empty result has its shape and dtype to show, unless it was left out.
        row = job.row("pass") if any(reply.results) else job.row("inconclusive", "it has no elements")
    elif not comparison.judged:
        row = job.row("inconclusive", "every element is at a kink, ill-conditioned or undefined")
    elif (comparison.resolution or 0) >= 1:
        row = job.row("inconclusive", "a result of all zeros would have passed too")
    else:
        row = job.row("pass")
    if comparison.resolution is not None and comparison.resolution < math.inf:
        row.resolution = float(f"{comparison.resolution:.3g}")
    row.ratio, row.judged, row.elements = comparison.ratio, comparison.judged, comparison.elements
    row.defects = [*(Defect(Symptom.CHANGED, name) for name in reply.changed), *comparison.defects] or None
    row.layout_reached = reply.layout_reached
    return row
