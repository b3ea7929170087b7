"""One fault as a paragraph of plain text."""

from opconform.checks import Symptom
from opconform.report.faults import Fault
from opconform.report.text import evidence, listed, plain, plural, tensor_of

# Of one tensor, and of several.
_PREDICATES = {
    Symptom.VALUE: ("is wrong", "are wrong"),
    Symptom.NON_FINITE: ("is wrong, with NaN or inf", "are wrong, with NaN or inf"),
    Symptom.SHAPE: ("has the wrong shape", "have the wrong shapes"),
    Symptom.DTYPE: ("has the wrong dtype", "have the wrong dtypes"),
}


def paragraph(fault: Fault, again: str) -> str:
    """`again` ends it, and tells the reader how to get `fault.smallest` again."""
    row = fault.smallest
    counts = ", ".join(f"{count:,} {check}" for check, count in fault.checks.items())
    variant = f" [{row.variant}]" if row.variant else ""
    lines = [
        title(fault),
        f"fails in {plural(len(fault.rows), 'row')}" + (f": {counts}" if len(fault.checks) > 1 else ""),
        *([f"only when: {'; '.join(map(str, fault.common))}"] if fault.common else []),
        *([f"likely cause: {fault.cause}"] if fault.cause else []),
        f"smallest case: {row.case or row.op}{variant}",
        *(f"  {line}" for line in evidence(row) if line.strip()),
        *again.splitlines(),
    ]
    return plain("\n  ".join(lines))


def title(fault: Fault) -> str:
    return f"{fault.op} {fault.smallest.check} on {fault.backend}: {headline(fault)}"


def headline(fault: Fault) -> str:
    match fault.symptom:
        case Symptom.EXCEPTION:
            return "the kernel raises"
        case Symptom.CRASH:
            return "the kernel crashes or hangs"
        case Symptom.ACCEPTED:
            return "the kernel accepts an invalid call"
        case Symptom.CHANGED:
            changed = listed(fault.smallest.tensors or ["an argument"], "and")
            return f"the kernel changes {changed}, which `mutates` does not allow"
    are_several = len(fault.tensors) > 1
    subject = tensor_of(fault.smallest, *fault.tensors) if fault.tensors else "the result"
    return f"{subject} {_PREDICATES[fault.symptom or Symptom.VALUE][are_several]}"
