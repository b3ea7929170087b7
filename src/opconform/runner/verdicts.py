"""From a worker's reply to a row."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opconform.ids import Case
from opconform.results import Row
from opconform.runner.compare import Comparison, detail
from opconform.runner.support import Bound


def without_results(row: Row, reply: Mapping[str, Any], bound: Bound, case: Case) -> Row | None:
    """The row for a call that gave no tensors; None if it gave some."""
    if "crash" in reply:
        return replace(row, status="crash", symptom="crash", message=reply["crash"])
    if "file_error" in reply:
        return replace(row, status="spec_error", message=reply["file_error"])
    if "unsupported" in reply:
        return replace(row, status="unsupported", message=reply["unsupported"])
    if "error" not in reply:
        return None
    if reason := bound.excuse(case, row.check, row.variant, reply["error"]):
        return replace(row, status="unsupported", message=reason)
    return replace(row, status="fail", symptom="exception", message=f"{reply['error']} (at {reply['place']})")


def compared(row: Row, comparison: Comparison, changed: list[str]) -> Row:
    """Fills in `row`."""
    row.ratio, row.judged, row.elements = comparison.ratio, comparison.judged, comparison.elements
    if changed:
        row.status, row.symptom, row.message = (
            "fail",
            "changed",
            f"the call changed its input {', '.join(changed)}",
        )
    elif comparison.symptom:
        row.status, row.symptom, row.message = "fail", comparison.symptom, comparison.message
        row.detail = detail(comparison.worst) if comparison.worst else None
    elif comparison.judged:
        row.status = "pass"
    else:
        row.status, row.message = "inconclusive", "every element is at a kink, ill-conditioned or undefined"
    return row
