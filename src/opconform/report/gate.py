"""The exit code of some results. A run and `report --gate` both get theirs here, so they cannot disagree."""

from collections.abc import Iterator

from opconform.report import coverage, parts, resolution
from opconform.results import FAILURES, VERDICTS, Results

# Why a backend checked nothing: the first few reasons tell the kind.
MOST_REASONS = 3


def decide(
    results: Results, must_detect: float | None = None, may_be_part: bool = False
) -> tuple[int, list[str]]:
    """The exit code, and each reason for it that the matrix does not show.

    `must_detect` replaces the runs' own. `may_be_part` is for a run that was told to do only a part, by a
    shard or by pytest's selection: what it lacks is then no error.
    """
    errors = [*parts.not_started(results), *coverage.too_large(results)]
    errors += [reason for run in results.runs for reason in run.unjudged]
    if not may_be_part:
        errors += parts.incompleteness(results)
    # One shard may have none of a backend's ops.
    if not parts.lacks_shards(results):
        errors += _unchecked(results, is_explained=bool(errors))
    statuses = {row.status for row in results.results}
    if errors or "spec_error" in statuses:
        return 2, errors
    reasons = [*_stale(results)]
    if missed := resolution.undetected(results, must_detect or resolution.asked(results)):
        reasons.append("\n  ".join(missed))
    return int(bool(reasons) or not statuses.isdisjoint(FAILURES)), reasons


def _unchecked(results: Results, is_explained: bool) -> Iterator[str]:
    """The named backends that have no verdict, or else that no backend has one."""
    statuses = {(row.backend, row.status) for row in results.results}
    is_partial = any(run.partial for run in results.runs)
    # These say for themselves why there is no verdict.
    excuses = ("spec_error", "not_run") if is_partial else ("spec_error",)
    checked = {backend for backend, status in statuses if status in (*VERDICTS, *excuses)}
    named = {name for run in results.runs for name, role in run.backends.items() if role.need == "named"}
    idle = [
        name for name in results.backends if name in named - checked and (name, "unavailable") not in statuses
    ]
    for name in idle:
        reasons = dict.fromkeys(row.message for row in results.results if row.backend == name and row.message)
        yield f"{name} checked nothing: {'; '.join(list(reasons)[:MOST_REASONS]) or 'no case was selected'}"
    if not (checked or idle or is_explained):
        yield "nothing was checked"


def _stale(results: Results) -> Iterator[str]:
    strict = {name for run in results.runs if run.settings.get("strict_known") for name in run.backends}
    for known in results.deviations:
        if known.backend in strict and known.matched and not known.explained:
            yield f"{known.backend}: the known deviation '{known.id}' no longer explains a failure"
