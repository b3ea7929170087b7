"""`opconform self-test`."""

from typing import Annotated

from typer import Exit, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, Options


def self_test(
    backend: Annotated[str, Option(help="A shipped backend's name, or a backend file.", metavar="B")],
    call_timeout: flags.CallTimeout = DEFAULT_CALL_TIMEOUT,
) -> None:
    """Check a backend's adapter, without any op: round trips, dtypes, strides and each derivative route."""
    from opconform.backends.environments import Unavailable
    from opconform.backends.worker import Worker
    from opconform.report.text import plain
    from opconform.spec.backend import load_backend
    from opconform.tools.self_test.run import lines_of, outcomes_of

    options = Options(call_timeout=call_timeout)
    with Worker(load_backend(backend), options.call_timeout) as worker:
        try:
            outcomes = outcomes_of(worker)
        except Unavailable as error:
            raise InputError(f"{backend}: {error}") from None
        print(plain(f"{worker.backend.name} {worker.abilities.version} on {worker.abilities.device}"))
    print(plain("\n".join(lines_of(outcomes))))
    statuses = [outcome.status for outcome in outcomes]
    if "fail" in statuses:
        print(f"{statuses.count('fail')} of {len(statuses)} calls fail. Mend the adapter first.")
        raise Exit(1)
    if "ok" not in statuses:
        raise InputError(f"{backend}: the adapter declines every call, so nothing was checked")
    print(f"The adapter keeps its contract in {statuses.count('ok')} calls.")
