"""The file to which a run adds its rows as they come, so that they outlast its death.

The first line is a `Head`. Each later one is an outcome: a finished item, or one row of an item under way.
"""

import contextlib
import json
import os
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from opconform.errors import InputError
from opconform.files import replace_file
from opconform.report import folder
from opconform.report.merge import merge
from opconform.results import Results, add_shapes, load
from opconform.runner.items import Outcome, Runner
from opconform.runner.plan import Item, Plan


@dataclass
class Head:
    run: str
    # As they are before the first row: each item is one `not_run` row.
    results: Results
    # What the rows depend on, each under the words that name it in an error.
    basis: dict[str, str]
    stamps: dict[str, str]


_HEAD, _OUTCOME = TypeAdapter(Head), TypeAdapter(Outcome)


def _dumps(adapter: TypeAdapter[Any], value: Any) -> str:
    # Through json, which escapes the lone surrogates that an exception's text may hold.
    return json.dumps(adapter.dump_python(value, exclude_defaults=True), separators=(",", ":"))


def to_text(outcome: Outcome) -> str:
    return _dumps(_OUTCOME, outcome)


def from_text(text: str | bytes) -> Outcome:
    return _OUTCOME.validate_python(json.loads(text))


@dataclass(frozen=True)
class Journal:
    """Several processes add to it. Lines name their run, since a dead run's processes may linger."""

    out: Path
    run: str = field(default_factory=lambda: uuid.uuid4().hex[:12])

    @property
    def path(self) -> Path:
        return self.out / folder.JOURNAL

    def _line(self, outcome: Outcome) -> str:
        return f'["{self.run}",{to_text(outcome)}]\n'

    def start(self, head: Head, outcomes: Iterable[Outcome]) -> None:
        with folder.writing(self.out):
            replace_file(self.path, "".join([_dumps(_HEAD, head), "\n", *map(self._line, outcomes)]))

    def add(self, outcome: Outcome) -> None:
        # Without O_CREAT: a journal that has been removed stays so.
        with (
            folder.writing(self.out),
            contextlib.suppress(FileNotFoundError),
            open(os.open(self.path, os.O_WRONLY | os.O_APPEND), "ab") as file,
        ):
            file.write(self._line(outcome).encode())

    def runner(self, plan: Plan) -> Runner:
        """One that adds its rows here, and with `--resume` takes the items that are here already."""

        def add_row(outcome: Outcome) -> None:
            # A full disk is told of when the whole item is added.
            with contextlib.suppress(InputError):
                self.add(outcome)

        left = read(self.out) if plan.options.resume else None
        found = left[1] if left and left[0].run == self.run else {}
        return Runner(plan, add_row, {item: outcome for item, outcome in found.items() if outcome.finished})

    def remove(self) -> None:
        """Unless a later run has put its own there."""
        with contextlib.suppress(FileNotFoundError), self.path.open("rb") as file:
            if self.run.encode() in file.readline():
                self.path.unlink()


def read(out: Path) -> tuple[Head, dict[Item, Outcome]] | None:
    """None where there is no journal. A damaged line, as the last may be, is passed over."""
    path, outcomes = out / folder.JOURNAL, dict[Item, Outcome]()
    try:
        first, *lines = path.read_bytes().split(b"\n")
        head = _HEAD.validate_python(json.loads(first))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{path}: its first line is damaged, or is from another version") from None
    for line in lines:
        with contextlib.suppress(ValueError, TypeError):
            run, fields = json.loads(line)
            outcome = _OUTCOME.validate_python(fields)
            if run != head.run:
                continue
            if outcome.finished or outcome.item not in outcomes:
                outcomes[outcome.item] = outcome
            elif not outcomes[outcome.item].finished:
                outcomes[outcome.item].rows += outcome.rows
    return head, outcomes


def recovered(path: Path) -> Results:
    """The results in a file or a run's folder, with the rows of the journal if that run did not finish."""
    path = path.with_name(folder.RESULTS) if path.name == folder.JOURNAL else path
    path = path / folder.RESULTS if path.is_dir() else path
    found = load(path) if path.exists() or not path.with_name(folder.JOURNAL).exists() else None
    if found and not any(run.partial for run in found.runs):
        return found
    left = read(path.parent) if path.name == folder.RESULTS else None
    if left and (found is None or found.runs == left[0].results.runs):
        return _filled(left[0].results, left[1])
    return found or load(path)


def _filled(blank: Results, outcomes: dict[Item, Outcome]) -> Results:
    found = replace(blank, results=[], deviations=[], shapes={})
    for row in blank.results:
        item = Item(row.op, row.backend, row.check)
        outcome, info = outcomes.get(item, Outcome(item)), found.backends[row.backend]
        found.results += outcome.rows + [row] * (not outcome.finished)
        found.deviations += outcome.tallies.values()
        add_shapes(found.shapes, outcome.shapes)
        info.unavailable = info.unavailable or outcome.unavailable
        if outcome.versions:
            info.versions, info.device = outcome.versions, outcome.device
    # That adds up the items' counts for each known deviation.
    return merge([found])
