"""`opconform hunt`."""

import json
import math
import shlex
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from opconform.checks import CHECKS, VALUE_CHECKS, Symptom
from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, Options

if TYPE_CHECKING:
    from opconform.tools.hunt.search import Find


def hunt(
    backend: Annotated[str, Option(help="A shipped backend's name, or a backend file.", metavar="B")],
    spec: flags.Specs = None,
    op: flags.Ops = None,
    check: flags.Checks = None,
    dtype: flags.Dtypes = None,
    seconds: Annotated[float, Option(help="The time for all the ops together.", metavar="N")] = 60.0,
    seed: Annotated[int, Option(help="Changes the search.")] = 0,
    call_timeout: Annotated[
        float | None, Option(help="Default: a quarter of --seconds, from 5 to 60.", metavar="SECONDS")
    ] = None,
) -> None:
    """Search beyond the tiers' cases, and shrink each failure. Exits 1 on a find."""
    from opconform.backends.environments import Unavailable
    from opconform.results import VERDICTS
    from opconform.runner.items import Runner
    from opconform.runner.plan import guard_of, make_plan
    from opconform.tools.hunt import search

    if not 0 < seconds < math.inf:
        raise InputError(f"--seconds {seconds:g}: must be a number above 0")
    if refused := set(CHECKS).difference(VALUE_CHECKS).intersection(check or ()):
        raise InputError(f"--check {min(refused)}: a hunt takes {', '.join(VALUE_CHECKS)}")
    timeout = min(max(seconds / 4, 5), DEFAULT_CALL_TIMEOUT) if call_timeout is None else call_timeout
    lists = (tuple(given or ()) for given in (spec, op, check, dtype))
    plan = make_plan(Options((backend,), *lists, seed=seed, call_timeout=timeout))  # type: ignore[arg-type, misc]
    (chosen,) = plan.backends.values()
    specs = [found for found in plan.specs.values() if chosen.bindings(found)]
    finds, judged, left, code = 0, 0, seconds, 0
    with Runner(plan) as runner, guard_of(plan.options):
        for index, found in enumerate(specs):
            try:
                one = search.prepare(runner, found)
            except Unavailable as error:
                raise InputError(f"{chosen.name} is unavailable: {error}") from None
            except InputError as error:
                print(f"{found.op}: not hunted: {error}")
                continue
            start = time.monotonic()
            try:
                one.run(left / (len(specs) - index))
            except KeyboardInterrupt:
                code = 130
            except Unavailable as error:
                print(f"error: {chosen.name} did not start again: {error}", file=sys.stderr)
                code = 2
            left -= time.monotonic() - start
            statuses = one.attempts.statuses
            rows = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
            print(f"{found.op}: {len(one.finds)} found in {one.cases} cases (rows: {rows or 'none'})")
            if statuses["spec_error"]:
                print(f"  the spec could not judge some: {one.attempts.reasons['spec_error'][:300]}")
            for find in one.finds.values():
                print("\n".join(_describe(find, plan.options)), flush=True)
            finds += len(one.finds)
            judged += sum(statuses[status] for status in VERDICTS)
            if code:
                break
    if not judged and not code:
        raise InputError(
            f"{chosen.name} checked nothing: no selected op has a binding and a case that it can run"
        )
    raise Exit(code or int(finds > 0))


def _describe(find: "Find", options: Options) -> Iterator[str]:
    row, spec = find.row, find.point.spec
    common = ["--backend", options.backends[0], *["--spec", str(spec.document.path)] * (not spec.is_shipped)]
    common += ["--check", row.check, *["--seed", str(options.seed)] * bool(options.seed)]
    if row.symptom is Symptom.CRASH:
        common += ["--call-timeout", f"{options.call_timeout:g}"]
    message = (row.message or "").partition("\n")[0][:300]
    yield f"  {row.status}: {row.check}{f' [{row.variant}]' * bool(row.variant)}: {message}"
    for element in row.detail.worst[:1] if row.detail else ():
        yield f"    at {element.index}: expected {element.expected}, actual {element.actual}"
    if row.cause:
        yield f"    likely cause: {row.cause}"
    if not find.is_shrunk:
        yield "    the time ran out before it was fully shrunk"
    yield f"    cases:\n      - {json.dumps(row.case)}"
    yield f"    rerun: {shlex.join(['opconform', 'run', '--case', row.case, *common])}"
    yield f"    script: {shlex.join(['opconform', 'repro', row.case, *common])}"
