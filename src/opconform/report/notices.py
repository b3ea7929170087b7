"""What a reader must know before trusting the matrix, in the same words in every format."""

from collections import Counter

from opconform.report import coverage
from opconform.report.parts import incompleteness
from opconform.report.text import clip, plural
from opconform.results import VERDICTS, DeviationInfo, Results

LONGEST = 1000


def notices(results: Results) -> list[str]:
    found = [*_spec_errors(results), *_unavailable(results), *_stale(results), *incompleteness(results)]
    found += [notice for run in results.runs for notice in (*run.unjudged, *run.notices)]
    found += [*coverage.too_large(results), *coverage.gaps(results), *coverage.left_out(results)]
    found += [*_too_wide(results), *_of_other_versions(results)]
    if not any(row.status in VERDICTS for row in results.results):
        found.append("Nothing was checked.")
    return [clip(text, LONGEST) for text in dict.fromkeys(found)]


def _spec_errors(results: Results) -> list[str]:
    cases: dict[tuple[str, str | None], str] = {}
    for row in results.results:
        if row.status == "spec_error":
            cases.setdefault((row.op, row.message), row.case or row.op)
    return [f"Spec error in {case}: {message or 'no message'}" for (_, message), case in cases.items()]


def _unavailable(results: Results) -> list[str]:
    reasons = {row.backend: row.message for row in results.results if row.status == "unavailable"}
    reasons |= {name: info.unavailable for name, info in results.backends.items() if info.unavailable}
    return [f"{name} is unavailable: {reason or 'no reason given'}" for name, reason in reasons.items()]


def stale_deviations(results: Results) -> list[DeviationInfo]:
    """A narrowed or unfinished run cannot tell, unless `--strict-known` asks it to."""
    is_whole = not incompleteness(results)
    strict = {name for run in results.runs if run.settings.get("strict_known") for name in run.backends}
    idle = (known for known in results.deviations if known.matched and not known.explained)
    return [known for known in idle if known.backend in strict or (is_whole and not known.narrowed)]


def _stale(results: Results) -> list[str]:
    return [
        f"Known deviation {known.id} of {known.backend} matches {plural(known.matched, 'row')} "
        "and explains none."
        for known in stale_deviations(results)
    ]


def _of_other_versions(results: Results) -> list[str]:
    rows = [row for row in results.results if row.known_for_other_version]
    return [
        f"{backend}: {plural(count, 'row')} carried over as known from other versions of the framework."
        if is_carried
        else f"{backend}: {plural(count, 'failure')} known for other versions of the framework, and not "
        "for this one. To accept those, add --carry-known."
        for (backend, is_carried), count in Counter((r.backend, r.status == "known") for r in rows).items()
    ]


def _too_wide(results: Results) -> list[str]:
    return [
        f"Known deviation {known.id} of {known.backend} is too wide: it would also explain a gross fault "
        f"in {plural(known.too_wide, 'row')}. Narrow its match or its bounds; `opconform audit --known` "
        "shows what it lets through."
        for known in results.deviations
        if known.too_wide
    ]
