"""The door for Python: a kernel, its reference and one example call."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ParamSpec

from opconform.api.asked import EXAMPLE, asked_of
from opconform.api.dimensions import dimensions_of
from opconform.api.example import example_of
from opconform.api.models import check_model
from opconform.api.report import Report
from opconform.api.subject import Subject
from opconform.api.trial import Trial
from opconform.runner.run_info import run_info

__all__ = ["Report", "assert_conforms", "check", "check_model"]


def check(
    kernel: Callable[..., Any],
    reference: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    checks: Iterable[str] = ("forward", "backward"),
    dtypes: Iterable[Any] | None = None,
    ranges: Mapping[Any, tuple[float, float]] | None = None,
    mutates: Iterable[int | str] = (),
    computes_in: Any = None,
    must_detect: float | None = None,
    tier: str = "quick",
    seed: int = 0,
) -> Report:
    """Judges `kernel(*args, **kwargs)` by `reference`, on that example and on cases derived from it.

    Raises ValueError if the call itself is wrong. The caller's tensors and settings stay as they are.

    Args:
        kernel: The function or module under test.
        reference: The same in plain PyTorch, JAX or NumPy.
        args: With `kwargs`, one example call. In PyTorch, `requires_grad` says what is differentiated.
        checks: Any of "forward", "backward", "double_backward" and "jvp"; and of the forms "in_place",
            "out", "vmap", "batched", "reverse_over_forward" and "forward_over_forward".
        dtypes: The dtypes to check, of the example's kind: real, complex or whole. Default: its own.
        ranges: By position or keyword, `(low, high)` for each argument that has a domain.
        mutates: By position or keyword, the arguments that the kernel may overwrite; and "gy".
        computes_in: The dtype in which the kernel claims to compute, rounding each result once.
        must_detect: The report is not ok if results that are too large by this share would pass.
        tier: "example" for the example alone, or "smoke", "quick" or "full".
        seed: Changes the derived cases' values and the upstream gradients.
    """
    started, example = time.time(), example_of(kernel, reference, args, kwargs)
    asked = asked_of(example, checks, dtypes, ranges, mutates, computes_in, must_detect, tier, seed)
    dimensions = dimensions_of(example, asked.ranges)
    trials = [
        Trial(Subject(example, dimensions, asked.ranges, dtype), asked) for dtype in asked.options.dtypes
    ]
    going_on = {trial: found for trial in trials if (found := trial.judge_example()) and tier != EXAMPLE}
    if going_on:
        sizing = next(iter(going_on)).sizing()
        for trial, open_checks in going_on.items():
            trial.judge_derived(sizing, open_checks)
    return Report(trials, replace(run_info(asked.options, started), tier=tier))


_P = ParamSpec("_P")


def _asserting(function: Callable[_P, Report]) -> Callable[_P, Report]:
    def assert_conforms(*args: _P.args, **kwargs: _P.kwargs) -> Report:
        """Takes what `check` takes, and raises AssertionError with the report's summary unless it is ok."""
        __tracebackhide__ = True
        report = function(*args, **kwargs)
        if not report.ok:
            raise AssertionError(str(report))
        return report

    assert_conforms.__qualname__ = assert_conforms.__name__
    assert_conforms.__wrapped__ = function  # type: ignore[attr-defined]
    return assert_conforms


assert_conforms = _asserting(check)
