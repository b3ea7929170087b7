"""What changed between two runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from opconform.checks import Symptom
from opconform.report.items import counted, error_size, gather, run_of, telling_ratio
from opconform.report.text import percent, plural, tensor_of
from opconform.results import FAILURES, VERDICTS, Defect, Results, Row

# An error grew if it more than doubled and takes a tenth of its tolerance; less is rounding's own scatter.
GROWTH = 2.0
NOTICEABLE = 0.1
# A failure is worse if its error, or its share of wrong elements, grew by an order of magnitude. From a
# tenth of the tensor on there is little room for that, and GROWTH is enough.
WORSENING = 10.0
GROSS = 0.1
WRONG = (*FAILURES, "known")
# Each of these hides those before it.
_GRAVITY = [Symptom.VALUE, Symptom.NON_FINITE, Symptom.SHAPE, Symptom.EXCEPTION, Symptom.CRASH]


class Change(NamedTuple):
    """`row` is the new run's, unless the new run has none for this case."""

    row: Row
    note: str


@dataclass(frozen=True)
class Changes:
    # Which baseline it was.
    baseline: str = ""
    # By op, backend and check, where something changed: the statuses of all its rows, then and now.
    counts: dict[tuple[str, str, str], tuple[str, str]] = field(default_factory=dict)
    new_failures: list[Change] = field(default_factory=list)
    absorbed: list[Change] = field(default_factory=list)
    worse: list[Change] = field(default_factory=list)
    lost: list[Change] = field(default_factory=list)
    vanished: list[Change] = field(default_factory=list)
    newly_known: list[Change] = field(default_factory=list)
    grown: list[Change] = field(default_factory=list)
    fixes: list[Change] = field(default_factory=list)

    @property
    def regressed(self) -> bool:
        return bool(self.new_failures or self.absorbed or self.worse or self.lost)

    @property
    def sections(self) -> dict[str, list[Change]]:
        return {
            "New failures": self.new_failures,
            "New failures behind an old known deviation": self.absorbed,
            "Failures that got worse": self.worse,
            "Lost coverage": self.lost,
            "Failures no longer checked": self.vanished,
            "Newly known": self.newly_known,
            "Errors that grew": self.grown,
            "Fixes": self.fixes,
        }

    @property
    def headline(self) -> str:
        return (
            f"{plural(len(self.new_failures) + len(self.absorbed), 'new failure')}, "
            f"{f'{len(self.worse):,} worse, ' if self.worse else ''}{len(self.lost):,} lost, "
            f"{f'{len(self.vanished):,} no longer checked, ' if self.vanished else ''}"
            f"{len(self.newly_known):,} newly known, {len(self.grown):,} grew, {len(self.fixes):,} fixed"
        )

    def tally(self, row: Row) -> str:
        """Of the row's op, backend and check. One row's past does not speak for the others'."""
        return "the check had {}, and now has {}".format(*self.counts[row.key[:3]])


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
    changes = Changes(_name(old))
    before = {row.key: row for row in old.results}
    entries = {(d.backend, d.id) for d in old.deviations} | {
        (row.backend, row.known) for row in old.results if row.known
    }
    for row in new.results:
        was = before.pop(row.key, None)
        if row.status in FAILURES and not (was and was.status in FAILURES):
            changes.new_failures.append(Change(row, f"was {was.status}" if was else "was not run"))
        elif was is None:
            continue
        elif was.status == "pass" and (loss := _loss(was, row, old, new)):
            changes.lost.append(Change(row, loss))
        elif was.status in WRONG and row.status not in VERDICTS:
            changes.vanished.append(Change(row, f"was {was.status}, now {row.status}"))
        elif (
            was.status == "pass"
            and (row.backend, row.known) in entries
            and not _by_chance(was, row, old, new)
        ):
            changes.absorbed.append(Change(row, f"passed, now explained by {row.known}"))
        elif (how := worsening(was, row)) and not _by_chance(was, row, old, new):
            changes.worse.append(Change(row, how))
        elif row.status == "known" and was.status != "known":
            changes.newly_known.append(Change(row, f"was {was.status}"))
        elif row.status == "pass" and was.status in (*FAILURES, "known"):
            changes.fixes.append(Change(row, f"was {was.status}"))
        elif growth := _ratio_growth(was, row):
            changes.grown.append(Change(row, growth))
    whole = {row.key[:3]: row.status for row in new.results if not row.case}

    def absent(row: Row, past: str) -> Change:
        return Change(row, f"{past}, now {whole.get(row.key[:3], 'not made')}")

    listed = {change.row.key for change in changes.lost}
    changes.lost.extend(absent(row, "passed") for row in _no_longer_made(old, new) if row.key not in listed)
    changes.vanished.extend(
        absent(row, f"was {row.status}") for row in before.values() if row.status in WRONG
    )
    changed = {row.key[:3] for section in changes.sections.values() for row, _ in section}
    then, now = (_counts(side, changed) for side in (old, new))
    changes.counts.update({item: (then[item], now[item]) for item in changed})
    return changes


def _name(baseline: Results) -> str:
    runs = [f"{len(baseline.runs)} runs merged"] * (len(baseline.runs) > 1) or [
        ", ".join(filter(None, [f"tier {run.tier}", f"seed {run.seed}", run.host, run.started]))
        for run in baseline.runs
    ]
    return " ".join([baseline.path or "an earlier run", *(f"({run})" for run in runs)])


def _counts(results: Results, items: set[tuple[str, str, str]]) -> dict[tuple[str, str, str], str]:
    found = gather(row for row in results.results if (row.op, row.backend, row.check) in items)
    return dict.fromkeys(items, counted([])) | {(i.op, i.backend, i.check): counted(i.rows) for i in found}


def _ratio_growth(was: Row, row: Row) -> str:
    then, now = telling_ratio(was), telling_ratio(row)
    has_grown = then is not None and now and now > max(GROWTH * then, NOTICEABLE)
    return f"error / tolerance {then:.3g} to {now:.3g}" if has_grown else ""


def _by_chance(was: Row, row: Row, old: Results, new: Results) -> bool:
    """Other data may show a known fault in other rows, or more strongly."""
    return row.status == "known" and run_of(was, old).seed != run_of(row, new).seed


def worsening(was: Row, row: Row) -> str:
    """How a row that was wrong is now wrong in a further way, or by far more."""
    if was.status not in WRONG or row.status not in WRONG:
        return ""
    # A file without defects tells only of each row's first symptom.
    is_detailed = bool(was.defects and row.defects)
    before, after = ((r.defects or []) if is_detailed else [_first_defect(r)] for r in (was, row))
    for defect in after:
        # What a call changed is the argument itself.
        tensor = defect.tensor if defect.symptom is Symptom.CHANGED else tensor_of(row, defect.tensor)
        same_tensor = [old for old in before if old.tensor in ("", defect.tensor)]
        if old := next((old for old in same_tensor if old.symptom == defect.symptom), None):
            if growth := _growth(old, defect, tensor):
                return growth
        elif not any(_hides(old.symptom, defect.symptom) for old in same_tensor):
            now = f"{defect.symptom} in {tensor}" if defect.tensor else defect.symptom
            return f"was {_first_defect(was).symptom}, now {now}"
    return ""


def _first_defect(row: Row) -> Defect:
    return Defect(row.symptom or (Symptom.CRASH if row.status == "crash" else Symptom.VALUE), ratio=row.ratio)


def _hides(old: Symptom, new: Symptom) -> bool:
    if new in _GRAVITY and old in _GRAVITY:
        return _GRAVITY.index(old) > _GRAVITY.index(new)
    return old in (Symptom.EXCEPTION, Symptom.CRASH)


def _growth(old: Defect, new: Defect, tensor: str) -> str:
    for name, was, now in (("error", old.error, new.error), ("wrong elements", old.share, new.share)):
        if was and now and now > min(WORSENING * was, max(GROWTH * was, GROSS)):
            return f"{name} of {tensor} {percent(was)} to {percent(now)}"
    if old.ratio and new.ratio and new.ratio > WORSENING * old.ratio:
        return f"error / tolerance {old.ratio:.3g} to {new.ratio:.3g}"
    return ""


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


def _no_longer_made(old: Results, new: Results) -> list[Row]:
    """Cases may be drawn differently, so a pass is lost only with its dtype's or variant's last verdict."""
    judged = [row for row in new.results if row.status in VERDICTS]
    dtypes = {(row.op, row.backend, row.check, row.dtype) for row in judged}
    variants = {(row.op, row.backend, row.check, row.variant) for row in judged}
    return [
        row
        for row in old.results
        if row.status == "pass"
        and not (row.key[:4] in variants and (row.op, row.backend, row.check, row.dtype) in dtypes)
    ]
