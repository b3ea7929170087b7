"""What changed between two runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from opconform.report.items import error_size
from opconform.report.text import plural, run_of
from opconform.results import FAILURES, VERDICTS, Results, Row

# An error grew if it more than doubled and takes a tenth of its tolerance; less is rounding's own scatter.
GROWTH = 2.0
NOTICEABLE = 0.1


class Change(NamedTuple):
    """`row` is the new run's, unless the new run has none for this case."""

    row: Row
    note: str


@dataclass(frozen=True)
class Changes:
    new_failures: list[Change] = field(default_factory=list)
    lost: list[Change] = field(default_factory=list)
    newly_known: list[Change] = field(default_factory=list)
    grown: list[Change] = field(default_factory=list)
    fixes: list[Change] = field(default_factory=list)

    @property
    def regressed(self) -> bool:
        return bool(self.new_failures or self.lost)

    @property
    def sections(self) -> dict[str, list[Change]]:
        return {
            "New failures": self.new_failures,
            "Lost coverage": self.lost,
            "Newly known": self.newly_known,
            "Errors that grew": self.grown,
            "Fixes": self.fixes,
        }

    @property
    def headline(self) -> str:
        return (
            f"{plural(len(self.new_failures), 'new failure')}, {len(self.lost):,} lost, "
            f"{len(self.newly_known):,} newly known, {len(self.grown):,} grew, {len(self.fixes):,} fixed"
        )


class Group(NamedTuple):
    """The changes of one kind to one op x backend x check."""

    example: Change
    size: int


def grouped(changes: list[Change]) -> list[Group]:
    items: dict[tuple[str, str, str], list[Change]] = {}
    for change in changes:
        items.setdefault(change.row.key[:3], []).append(change)
    return [
        Group(max(members, key=lambda c: (error_size(c.row), -len(c.row.case))), len(members))
        for _, members in sorted(items.items())
    ]


def compare(old: Results, new: Results) -> Changes:
    changes = Changes()
    before = {row.key: row for row in old.results}
    for row in new.results:
        was = before.pop(row.key, None)
        if row.status in FAILURES and not (was and was.status in FAILURES):
            changes.new_failures.append(Change(row, f"was {was.status}" if was else "was not run"))
        elif was is None:
            continue
        elif was.status == "pass" and (loss := _loss(was, row, old, new)):
            changes.lost.append(Change(row, loss))
        elif row.status == "known" and was.status != "known":
            changes.newly_known.append(Change(row, f"was {was.status}"))
        elif row.status == "pass" and was.status in (*FAILURES, "known"):
            changes.fixes.append(Change(row, f"was {was.status}"))
        elif was.ratio is not None and row.ratio and row.ratio > max(GROWTH * was.ratio, NOTICEABLE):
            changes.grown.append(Change(row, f"error / tolerance {was.ratio:.3g} to {row.ratio:.3g}"))
    changes.lost.extend(_no_longer_made(old, new, {change.row.key for change in changes.lost}))
    return changes


def _loss(was: Row, row: Row, old: Results, new: Results) -> str:
    """Why a case that passed, and is in both runs, now proves less."""
    if row.status == "inconclusive" and run_of(was, old).seed != run_of(row, new).seed:
        return ""  # Other data were drawn.
    if row.status not in VERDICTS:
        return f"passed, now {row.status}"
    return (
        "the layout no longer reaches the kernel"
        if was.layout_reached and row.layout_reached is False
        else ""
    )


def _no_longer_made(old: Results, new: Results, listed: set[tuple[str, str, str, str, str]]) -> list[Change]:
    """Cases may be drawn differently, so a pass is lost only with its dtype's or variant's last verdict."""
    judged = [row for row in new.results if row.status in VERDICTS]
    dtypes = {(row.op, row.backend, row.check, row.dtype) for row in judged}
    variants = {(row.op, row.backend, row.check, row.variant) for row in judged}
    whole = {row.key[:3]: row.status for row in new.results if not row.case}
    return [
        Change(row, f"passed, now {whole.get(row.key[:3], 'not made')}")
        for row in old.results
        if row.status == "pass"
        and row.key not in listed
        and not (row.key[:4] in variants and (row.op, row.backend, row.check, row.dtype) in dtypes)
    ]
