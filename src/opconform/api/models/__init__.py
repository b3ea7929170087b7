"""The door for a whole model: run it once, and judge each of its calls on its own."""

import random
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.api.asked import EXAMPLE, checks_of, nothing_to_differentiate
from opconform.api.errors import WrongCall
from opconform.api.example import call_of
from opconform.api.models.outcomes import outcomes_of
from opconform.api.models.recorded import Run, recorder
from opconform.api.models.report import ModelReport
from opconform.runner.options import Options
from opconform.runner.run_info import run_info


def check_model(
    model: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    checks: Iterable[str] = ("forward", "backward"),
    device: Any = None,
    compile: bool | str | Callable[..., Any] = False,  # noqa: A002
) -> ModelReport:
    """Runs `model(*args, **kwargs)` once, and judges each distinct ATen call on the values that it got.

    Raises ValueError if the call itself is wrong, or the model raises. The model, its arguments and the
    random generators stay as they are.

    Args:
        model: A PyTorch module or function.
        args: With `kwargs`, one call of it. `requires_grad` says what is differentiated.
        checks: Any of "forward", "backward", "double_backward" and "jvp".
        device: Where the calls are judged. By default, where the model made them.
        compile: Whether each call goes through `torch.compile`; or the backend to compile it with.
    """
    started, options = time.time(), Options(checks=checks_of(checks))
    if not callable(model):
        raise WrongCall(f"model: expected a PyTorch module or function, not a {type(model).__name__}")
    run = _recorded(model, *call_of(args, kwargs), bool(options.order), device, compile)
    if not run.calls:
        raise WrongCall("the model called no PyTorch op, so there is nothing to judge")
    if options.order and not any(call.is_differentiable for call in run.calls):
        raise nothing_to_differentiate(
            "no call has an input with requires_grad=True, as in a frozen model or under its own no_grad"
        )
    outcomes = list(outcomes_of(run, options))
    info = replace(run_info(options, started), tier=EXAMPLE, notices=run.notices)
    return ModelReport(run, options, outcomes, info)


def _recorded(*request: Any) -> Run:
    try:
        record = recorder().record
    except ModuleNotFoundError as error:
        raise WrongCall(f"check_model takes a PyTorch model, and {error.name} is not installed") from None
    python, numpy = random.getstate(), np.random.get_state()
    try:
        run: Run = record(*request)
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
    return run
