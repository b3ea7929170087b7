"""How small an error a run would have caught, and the gate on it."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from opconform.checks import VALUE_CHECKS
from opconform.dtypes import DTYPES
from opconform.report.items import gather
from opconform.report.text import plural, share
from opconform.results import VERDICTS, Results, Row

HEADING = "The smallest error that would have been caught, as a share of the right result"
# A longer list would push the matrix off a terminal's screen.
MOST_LISTED = 20


@dataclass(frozen=True)
class _Part:
    """The rows of one item in one dtype."""

    item: str
    dtype: str
    rows: list[Row]

    def finest(self, status: str | None = None) -> float:
        rows = (row for row in self.rows if status in (None, row.status))
        return min((row.resolution for row in rows if row.resolution is not None), default=math.inf)

    @property
    def has_verdicts(self) -> bool:
        return any(row.status in VERDICTS for row in self.rows)


def _parts(results: Results) -> Iterator[_Part]:
    """Without those in which resolution has no meaning: only integers, or right results that are all zero."""
    for item in gather(row for row in results.results if row.check in VALUE_CHECKS):
        of_dtype = defaultdict(list)
        for row in item.rows:
            of_dtype[row.dtype].append(row)
        for dtype, rows in of_dtype.items():
            # A row whose resolution is infinite holds none.
            if any(
                row.resolution is not None or (row.status == "inconclusive" and row.judged) for row in rows
            ):
                yield _Part(item.name, dtype, rows)


def by_dtype(results: Results) -> dict[str, str]:
    """For each dtype, a sentence on the sharpest passing row of each item."""
    parts: dict[str, list[_Part]] = {dtype: [] for dtype in DTYPES}
    for part in _parts(results):
        parts.setdefault(part.dtype, []).append(part)
    return {dtype: text for dtype, found in parts.items() if (text := _sentence(found))}


def _sentence(parts: list[_Part]) -> str:
    passing = sorted((finest, part.item) for part in parts if (finest := part.finest("pass")) < math.inf)
    clauses = []
    if len(passing) == 1:
        clauses.append(f"{share(passing[0][0])} in {passing[0][1]}")
    elif passing:
        median, (worst, item) = statistics.median(finest for finest, _ in passing), passing[-1]
        clauses.append(f"{share(median)} in the median of {len(passing):,} checks")
        clauses.append(f"{share(worst)} in the weakest, {item}")
    if blind := [part.item for part in parts if not part.has_verdicts]:
        others = f" and {plural(len(blind) - 1, 'other check')}" * (len(blind) > 1)
        clauses.append(f"even zeros would pass in {blind[0]}{others}")
    return "; ".join(clauses)


def asked(results: Results) -> float | None:
    """The finest --must-detect among the runs."""
    given = (run.settings.get("must_detect") for run in results.runs)
    return min((value for value in given if isinstance(value, float)), default=None)


def undetected(results: Results, must_detect: float | None) -> list[str]:
    """The reasons to fail under --must-detect: a count, then the checks, the weakest first."""
    if must_detect is None:
        return []
    weak = [part for part in _parts(results) if part.has_verdicts and not part.finest() <= must_detect]
    if not weak:
        return []
    weak.sort(key=_Part.finest, reverse=True)
    lines = [f"--must-detect: an error of {share(must_detect)} would pass in {plural(len(weak), 'check')}"]
    for part in weak[:MOST_LISTED]:
        best = f"catches {share(part.finest())} at best" if part.finest() < 1 else "would pass even zeros"
        lines.append(f"{part.item}, {part.dtype}: {best}")
    return lines + [f"... and {len(weak) - MOST_LISTED:,} more"] * (len(weak) > MOST_LISTED)


def lacks_resolutions(results: Results) -> bool:
    """Whether the writer left the field out. A ratio above 0 tells floats from integers, which have none."""
    rows = [row for row in results.results if row.check in VALUE_CHECKS]
    has_floats = any(row.status == "pass" and row.ratio for row in rows)
    return has_floats and asked(results) is None and all(row.resolution is None for row in rows)
