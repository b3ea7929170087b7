"""Small sets of rows that cover every value, or every pair of values, of some axes."""

import itertools
import random
from collections.abc import Callable, Sequence

# One index for each axis.
Choice = tuple[int, ...]
_Pair = tuple[tuple[int, int], tuple[int, int]]


def cover_values(candidates: Sequence[Choice]) -> list[Choice]:
    """Starts from the first candidate."""
    chosen = [candidates[0]]
    missing = {value for row in candidates for value in enumerate(row)} - set(enumerate(chosen[0]))
    while missing:
        chosen.append(max(candidates, key=lambda row: len(missing.intersection(enumerate(row)))))
        missing -= set(enumerate(chosen[-1]))
    return chosen


def _pairs(row: Choice) -> set[_Pair]:
    return set(itertools.combinations(enumerate(row), 2))


def cover_pairs(
    heads: Sequence[Choice], tail_sizes: Sequence[int], allowed: Callable[[Choice], bool], rng: random.Random
) -> list[Choice]:
    """Rows of one head and any tail. Pairs within a head are left to the caller, who lists every head."""
    width = len(heads[0])
    heads_with: dict[tuple[int, int], list[Choice]] = {}
    for head in heads:
        for value in enumerate(head):
            heads_with.setdefault(value, []).append(head)
    tails = [(width + axis, index) for axis, size in enumerate(tail_sizes) for index in range(size)]
    wanted = [(a, b) for a in [*heads_with, *tails] for b in tails if a[0] < b[0]]
    missing, chosen = set(wanted), []
    # The largest axes come last, and their pairs bound the number of rows.
    for pair in reversed(wanted):
        if pair not in missing:
            continue
        pinned = dict(pair)
        pool = heads_with.get(pair[0], heads)
        rows = (
            (
                *rng.choice(pool),
                *(pinned.get(width + axis, rng.randrange(n)) for axis, n in enumerate(tail_sizes)),
            )
            for _ in range(200)
        )
        if candidates := list(itertools.islice(filter(allowed, rows), 12)):
            chosen.append(max(candidates, key=lambda row: len(_pairs(row) & missing)))
            missing -= _pairs(chosen[-1])
    return chosen
