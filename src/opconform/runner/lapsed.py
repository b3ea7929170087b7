"""Failures that are known deviations of another version of the framework."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from opconform.runner.deviations import covering
from opconform.runner.explain import explaining
from opconform.runner.verdicts import Verdict
from opconform.spec.known import Deviation


def tell_of_other_versions(
    verdict: Verdict, recorded: Sequence[Deviation], versions: Mapping[str, str]
) -> None:
    """Marks a row that only such an entry explains, whether or not the run carries those entries over."""
    row, current = verdict.row, [each for each in recorded if each.applies_to(versions)]

    def explained_by(entries: Sequence[Deviation]) -> list[Deviation]:
        return explaining(replace(verdict, alternatives=list(covering(entries, verdict.job))))

    if len(current) == len(recorded) or explained_by(current):
        return
    if lapsed := next((each for each in explained_by(recorded) if each not in current), None):
        package, version = lapsed.installed(versions)
        row.known_for_other_version = lapsed.id
        hint = (
            f"this is known deviation {lapsed.id} of {package}{lapsed.model.versions}, seen here in {version}"
        )
        row.message = "\n".join(filter(None, [row.message, hint]))
