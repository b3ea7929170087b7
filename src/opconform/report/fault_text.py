"""One fault as a paragraph of plain text."""

from opconform.checks import Check, Symptom
from opconform.report.faults import Fault
from opconform.report.text import evidence, plain, plural

_TENSORS = {
    Check.BACKWARD: "the gradient of {}",
    Check.DOUBLE_BACKWARD: "the second-order gradient of {}",
    Check.JVP: "the tangent of {}",
}
_PREDICATES = {
    Symptom.VALUE: "is wrong",
    Symptom.NON_FINITE: "is wrong, with NaN or inf",
    Symptom.SHAPE: "has the wrong shape",
    Symptom.DTYPE: "has the wrong dtype",
}


def paragraph(fault: Fault, again: str) -> str:
    """`again` ends it, and tells the reader how to get `fault.smallest` again."""
    row = fault.smallest
    counts = ", ".join(f"{count:,} {check}" for check, count in fault.checks.items())
    variant = f" [{row.variant}]" if row.variant else ""
    lines = [
        f"{fault.op} {row.check} on {fault.backend}: {headline(fault)}",
        f"fails in {plural(len(fault.rows), 'row')}" + (f": {counts}" if len(fault.checks) > 1 else ""),
        *([f"only when: {'; '.join(map(str, fault.common))}"] if fault.common else []),
        *([f"likely cause: {fault.cause}"] if fault.cause else []),
        f"smallest case: {row.case or row.op}{variant}",
        *(f"  {line}" for line in evidence(row)),
        *again.splitlines(),
    ]
    return plain("\n  ".join(lines))


def headline(fault: Fault) -> str:
    names = " and ".join(fault.tensors)
    match fault.symptom:
        case Symptom.EXCEPTION:
            return "the kernel raises"
        case Symptom.CRASH:
            return "the kernel crashes or hangs"
        case Symptom.ACCEPTED:
            return "the kernel accepts an invalid call"
        case Symptom.CHANGED:
            changed = " and ".join(fault.smallest.tensors or ["an argument"])
            return f"the kernel changes {changed}, where `mutates` does not allow it"
    subject = _TENSORS.get(fault.smallest.check, "{}").format(names) if names else "the result"
    return f"{subject} {_PREDICATES[fault.symptom or Symptom.VALUE]}"
