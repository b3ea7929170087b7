"""The one error that users see without a traceback."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """A wrong call or a bad file. Each problem is one line that names its place; the exit code is 2."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


def suggest(word: object, choices: Iterable[str]) -> str:
    """A hint to append to a message, or nothing when no choice is near."""
    near = difflib.get_close_matches(str(word), list(choices), n=1)
    return f" (did you mean '{near[0]}'?)" if near else ""
