"""The errors that users see without a traceback."""

import difflib
from collections.abc import Iterable

# Shares of two words' letters that agree. A slip is one wrong letter in five.
_WORTH_A_HINT, _SLIP = 0.6, 0.8


class InputError(Exception):
    """A wrong call or a bad file. Each problem is one line that names its place; the exit code is 2."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class TooLarge(InputError):
    """A case does not fit in this machine's memory. That is no fault of its spec or of a backend."""


def suggest(word: object, choices: Iterable[str]) -> str:
    """A hint to append to a message, or nothing when no choice is near."""
    near = _nearest(str(word), choices, _WORTH_A_HINT)
    return f" (did you mean '{near}'?)" if near else ""


def near_miss(word: str, choices: Iterable[str]) -> str | None:
    """The choice that is so near that the word must be a slip for it."""
    return _nearest(word, choices, _SLIP)


def _nearest(word: str, choices: Iterable[str], likeness: float) -> str | None:
    """Upper and lower case count as the same."""
    folded = {choice.lower(): choice for choice in choices}
    near = difflib.get_close_matches(word.lower(), folded, 1, likeness)
    return folded[near[0]] if near else None
