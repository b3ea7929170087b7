"""What a run keeps in its folder from its first item to its last, through either door."""

from opconform import report
from opconform.report import folder
from opconform.report.text import plural
from opconform.runner import resume
from opconform.runner.items import Outcome
from opconform.runner.journal import Head, Journal
from opconform.runner.plan import Item, Plan
from opconform.runner.record import Record, check_writable, conclude

_UNFINISHED = "it is still running, or it was killed"


class Output:
    """Raises InputError if the folder cannot be written, or if `--resume` cannot reuse its rows."""

    def __init__(self, plan: Plan) -> None:
        check_writable(plan.options.out)
        self.plan, self.journal = plan, Journal(plan.options.out)
        self._basis, self._stamps = resume.basis_of(plan), resume.stamps_of(plan)
        self._reused = resume.reusable(plan, self._basis, self._stamps) if plan.options.resume else {}
        self._record = Record(plan)

    def begin(self, items: list[Item]) -> None:
        """From here on the folder says that the run has not finished, however it ends."""
        blank = self._record.results(items, _UNFINISHED)
        self.journal.start(Head(self.journal.run, blank, self._basis, self._stamps), self._reused.values())
        report.write(blank, self.plan.options.out)
        self._record.outcomes.update(self._reused)

    def add(self, outcome: Outcome) -> None:
        self._record.add(outcome)
        if outcome.finished and outcome != self._reused.get(outcome.item):
            self.journal.add(outcome)

    def unfinished(self, items: list[Item]) -> list[Item]:
        return [item for item in items if not self._record.outcomes.get(item, Outcome(item)).finished]

    def conclude(self, items: list[Item], partial: str) -> tuple[int, str]:
        """Writes the files; gives the exit code and the text that ends the run."""
        found, lines = self._record.results(items, partial), []
        if self.plan.options.resume:
            reused = [
                self._record.outcomes[item] == self._reused[item] for item in items if item in self._reused
            ]
            found.runs[0].reused = sum(reused)
            lines.append(
                f"Resumed: {sum(reused)} of {plural(len(items), 'item')} came from the unfinished run."
            )
        code, text = conclude(self.plan, found)
        if left := self.unfinished(items):
            lines.append(f"{plural(len(left), 'item')} did not finish. To go on, add --resume.")
        # A narrower selection leaves some of the reused rows to a later run.
        elif self._reused.keys() <= set(items):
            with folder.writing(self.plan.options.out):
                self.journal.remove()
                folder.drop_old(self.plan.options.out)
        return code, "\n".join([text, *lines])
