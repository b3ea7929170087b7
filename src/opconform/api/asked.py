"""The keyword options of `check`, each refused at once if it makes no sense for the example."""

import numbers
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.api.errors import WrongCall
from opconform.api.example import Example
from opconform.checks import VALUE_CHECKS, Check
from opconform.dtypes import DTYPES, FLOATS, INTEGERS, is_complex, ungrouped
from opconform.errors import suggest
from opconform.ids import TIERS
from opconform.runner.options import Options

EXAMPLE = "example"
# The check that each form belongs to.
_CHECKS_OF: dict[str, str] = {
    **dict.fromkeys(("in_place", "out", "vmap"), Check.FORWARD),
    "batched": Check.BACKWARD,
    "reverse_over_forward": Check.DOUBLE_BACKWARD,
    "forward_over_forward": Check.JVP,
}


@dataclass(frozen=True)
class Asked:
    # Of the checks, the dtypes, the seed and `must_detect`.
    options: Options
    tier: str
    # The next two name the example's tensors.
    ranges: Mapping[str, tuple[float, float]]
    mutates: list[str]
    computes_in: str | None
    forms: Sequence[str] = ()


def asked_of(
    example: Example,
    checks: Any,
    dtypes: Any,
    ranges: Any,
    mutates: Any,
    computes_in: Any,
    must_detect: Any,
    tier: Any,
    seed: Any,
) -> Asked:
    if must_detect is not None and not (isinstance(must_detect, numbers.Real) and float(must_detect) > 0):
        raise WrongCall(f"must_detect: expected a number above 0, such as 0.02, not {must_detect!r}")
    if not isinstance(seed, numbers.Integral):
        raise WrongCall(f"seed: expected an integer, not {seed!r}")
    named = _among("checks", _listed(checks), [*VALUE_CHECKS, *_CHECKS_OF])
    if example.dtype in INTEGERS and named == ("forward", "backward"):
        # The default. With no float among the tensors, nobody can have forgotten requires_grad.
        named = ("forward",)
    members = ungrouped(_listed(example.dtype if dtypes is None else dtypes))
    options = Options(
        checks=tuple(dict.fromkeys(_CHECKS_OF.get(name, name) for name in named)),
        dtypes=_dtypes("dtypes", members, _kind_of(example)),
        seed=int(seed),
        must_detect=None if must_detect is None else float(must_detect),
    )
    if options.order and not any(tensor.is_variable for tensor in example.tensors.values()):
        raise nothing_to_differentiate(example.host.why_no_variable)
    return Asked(
        options,
        _among("tier", [tier], (EXAMPLE, *TIERS))[0],
        _ranges(example, ranges or {}, options.dtypes),
        _mutates(example, _listed(() if mutates is None else mutates)),
        computes_in and _dtypes("computes_in", [computes_in], FLOATS)[0],
        [name for name in named if name in _CHECKS_OF],
    )


def checks_of(checks: Any) -> tuple[str, ...]:
    return _among("checks", _listed(checks), VALUE_CHECKS)


def nothing_to_differentiate(cause: str) -> WrongCall:
    return WrongCall(
        f'there is nothing to differentiate: {cause}. To check values alone, pass checks=["forward"]'
    )


def _listed(value: Any) -> list[Any]:
    """One value may stand without brackets."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _among(option: str, values: list[Any], known: Collection[str]) -> tuple[str, ...]:
    for value in values or [values]:
        if not isinstance(value, str) or value not in known:
            raise WrongCall(f"{option}: {value!r} is not one of {', '.join(known)}{suggest(value, known)}")
    return tuple(dict.fromkeys(values))


def _kind_of(example: Example) -> Collection[str]:
    """The dtypes that the example's values can be given in."""
    if example.dtype in INTEGERS:
        return INTEGERS
    return [name for name in DTYPES if is_complex(name) == is_complex(example.dtype)]


def _dtypes(option: str, values: list[Any], known: Collection[str]) -> tuple[str, ...]:
    """By name, or as the framework's own objects."""
    names = [str(getattr(value, "__name__", value)).rpartition(".")[2] for value in values]
    return _among(option, names, known)


def _ranges(example: Example, ranges: Any, dtypes: Collection[str]) -> dict[str, tuple[float, float]]:
    if not isinstance(ranges, Mapping):
        raise WrongCall(f"ranges: expected a dict, such as {{'x': (0, 1)}}, not a {type(ranges).__name__}")
    found: dict[str, tuple[float, float]] = {}
    for key, ends in ranges.items():
        tensors, pair = example.named(key, "ranges"), _listed(ends)
        if len(pair) != 2 or not all(isinstance(end, numbers.Real) for end in pair) or not pair[0] <= pair[1]:
            raise WrongCall(f"ranges: expected (low, high) for {key!r}, not {ends!r}")
        low, high = map(float, pair)
        for tensor in tensors:
            for dtype in dtypes if tensor.dtype == example.dtype else [tensor.dtype]:
                first, last = DTYPES[dtype].inside(low, high) if tensor.is_float else (np.ceil(low), high)
                if first > last:
                    raise WrongCall(f"ranges: {dtype} has no value in {ends!r}, the range of {key!r}")
            found[tensor.name] = low, high
    return found


def _mutates(example: Example, keys: list[Any]) -> list[str]:
    named = [tensor.name for key in keys if key != "gy" for tensor in example.named(key, "mutates")]
    # A module may keep statistics in its buffers.
    buffers = [
        name for name, tensor in example.tensors.items() if any(held.is_buffer for held in tensor.held)
    ]
    return [*named, *buffers, *(key for key in keys if key == "gy")]
