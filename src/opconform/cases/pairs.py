"""Small sets of rows that cover every value, or every pair of values, of some axes."""

import itertools
import random
from collections.abc import Callable, Sequence

# One index for each axis.
Choice = tuple[int, ...]
# An axis, and an index on it.
_Value = tuple[int, int]
# A row is the best of this many random ones: more gives fewer rows, and a slower draw.
_CANDIDATES = 12
# A pair that none of this many random rows allows is taken to be impossible.
_ATTEMPTS = 200


def cover_values(candidates: Sequence[Choice]) -> list[Choice]:
    """Starts from the first candidate."""
    chosen = [candidates[0]]
    missing = {value for row in candidates for value in enumerate(row)} - set(enumerate(chosen[0]))
    while missing:
        chosen.append(max(candidates, key=lambda row: len(missing.intersection(enumerate(row)))))
        missing -= set(enumerate(chosen[-1]))
    return chosen


def cover_pairs(
    heads: Sequence[Choice], tail_sizes: Sequence[int], allowed: Callable[[Choice], bool], rng: random.Random
) -> list[Choice]:
    """Rows of one head and any tail. Pairs within a head are left to the caller, who lists every head."""
    width = len(heads[0])
    heads_with: dict[_Value, list[Choice]] = {}
    for head in heads:
        for value in enumerate(head):
            heads_with.setdefault(value, []).append(head)
    tail_axes = list(enumerate(tail_sizes, width))
    tails = [(axis, index) for axis, size in tail_axes for index in range(size)]
    wanted = [(a, b) for a in [*heads_with, *tails] for b in tails if a[0] < b[0]]
    # For each value of a tail, the values on earlier axes that it has yet to meet.
    missing: dict[_Value, set[_Value]] = {b: set() for b in tails}
    for a, b in wanted:
        missing[b].add(a)

    def new_pairs(row: Choice) -> int:
        values = list(enumerate(row))
        return sum([len(missing[b].intersection(values)) for b in values[width:]])

    chosen = []
    # The largest axes come last, and their pairs bound the number of rows.
    for a, b in reversed(wanted):
        if a not in missing[b]:
            continue
        pinned, pool = dict([a, b]), heads_with.get(a, heads)
        rows = (
            (*rng.choice(pool), *[pinned.get(axis, rng.randrange(size)) for axis, size in tail_axes])
            for _ in range(_ATTEMPTS)
        )
        if candidates := list(itertools.islice(filter(allowed, rows), _CANDIDATES)):
            chosen.append(max(candidates, key=new_pairs))
            for value in enumerate(chosen[-1][width:], width):
                missing[value].difference_update(enumerate(chosen[-1]))
    return chosen
