"""Branches and loops. Their bodies arrive as functions."""

from collections.abc import Callable, Sequence
from typing import Any

from opconform.definition.mended import NP as np

Body = Callable[..., Sequence[Any]]
# The hard regimes bring values at which a loop that waits to converge never ends.
_MOST_TURNS = 10_000


def _scan(
    *operands: Any, jaxpr: Body, length: int, reverse: bool, num_consts: int, num_carry: int
) -> list[Any]:
    fixed, state = operands[:num_consts], operands[num_consts : num_consts + num_carry]
    turns, results = range(length), {}
    for turn in reversed(turns) if reverse else turns:
        found = jaxpr(*fixed, *state, *(x[turn] for x in operands[num_consts + num_carry :]))
        state, results[turn] = tuple(found[:num_carry]), found[num_carry:]
    return [*state, *(np.stack(ys) for ys in zip(*(results[turn] for turn in turns)))]


def _while(
    *operands: Any, cond_jaxpr: Body, body_jaxpr: Body, cond_nconsts: int, body_nconsts: int
) -> list[Any]:
    end = cond_nconsts + body_nconsts
    state = list(operands[end:])
    for _ in range(_MOST_TURNS):
        (goes_on,) = cond_jaxpr(*operands[:cond_nconsts], *state)
        if not np.any(goes_on):
            return state
        # Under vmap there is a condition for each of the leading indices.
        state = [
            np.where(np.expand_dims(goes_on, tuple(range(np.ndim(goes_on), np.ndim(new)))), new, old)
            for new, old in zip(body_jaxpr(*operands[cond_nconsts:end], *state), state)
        ]
    raise ArithmeticError(f"a while loop has not ended after {_MOST_TURNS:,} turns")


RULES: dict[str, Any] = {
    "cond": lambda index, *operands, branches: branches[int(index)](*operands),
    "platform_index": lambda *, platforms: [p is None or "cpu" in p for p in platforms].index(True),
    "scan": _scan,
    "while": _while,
}
