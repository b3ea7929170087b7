"""`opconform run`."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.files import replace_file
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, HELP, Options, parse_must_detect


def run(
    backend: flags.Backends = None,
    spec: flags.Specs = None,
    op: flags.Ops = None,
    exclude: flags.Excluded = None,
    check: flags.Checks = None,
    dtype: flags.Dtypes = None,
    case: Annotated[list[str] | None, Option(help=HELP["case"], metavar="ID")] = None,
    tier: flags.Tier = "quick",
    seed: flags.Seed = 0,
    call_timeout: flags.CallTimeout = DEFAULT_CALL_TIMEOUT,
    out: Annotated[Path, Option(help=HELP["out"], metavar="DIR")] = Path("reports"),
    baseline: Annotated[Path | None, Option(help=HELP["baseline"], metavar="FILE")] = None,
    shard: Annotated[str, Option(help=HELP["shard"], metavar="I/N")] = "",
    jobs: Annotated[int, Option("--jobs", "-j", min=1, help="How many processes share the work.")] = 1,
    junitxml: Annotated[Path | None, Option(help="Also write the JUnit XML here.", metavar="FILE")] = None,
    require_backends: Annotated[bool, Option("--require-backends", help=HELP["require-backends"])] = False,
    strict_known: Annotated[bool, Option("--strict-known", help=HELP["strict-known"])] = False,
    carry_known: Annotated[bool, Option("--carry-known", help=HELP["carry-known"])] = False,
    must_detect: flags.MustDetect = None,
    resume: Annotated[bool, Option("--resume", help=HELP["resume"])] = False,
) -> None:
    """Run the checks and write the matrices. Exits 0 if all conforms, 1 on a failure, 2 on bad input."""
    from opconform.report import folder

    # First, so that not even bad input or an early death leaves the last run's files.
    folder.set_aside(out)
    folder.remove_copy(junitxml)

    from opconform.runner import parallel
    from opconform.runner.output import Output
    from opconform.runner.plan import make_plan

    options = Options(
        backends=tuple(backend or ()),
        specs=tuple(spec or ()),
        ops=tuple(op or ()),
        excluded=tuple(exclude or ()),
        checks=tuple(check or ()),
        dtypes=tuple(dtype or ()),
        cases=tuple(case or ()),
        tier=tier,
        seed=seed,
        call_timeout=call_timeout,
        out=out,
        baseline=folder.baseline_at(baseline, out),
        shard=shard,
        require_backends=require_backends,
        strict_known=strict_known,
        carry_known=carry_known,
        must_detect=parse_must_detect(must_detect),
        resume=resume,
    )
    plan = make_plan(options)
    output, items, partial, code = Output(plan), plan.items, "", 0
    output.begin(items)
    _copy_junit(out, junitxml)
    with output.journal.runner(plan) as runner:
        try:
            with _progress(len(items)) as advance:
                for outcome in (
                    parallel.outcomes(plan, output.journal, jobs) if jobs > 1 else map(runner.run, items)
                ):
                    output.add(outcome)
                    advance(str(outcome.item))
        except KeyboardInterrupt:
            partial, code = "interrupted", 130
            if runner.latest:
                output.add(runner.latest)
        except InputError as error:
            partial, code = str(error), 2
    status, text = output.conclude(items, partial)
    print(text)
    _copy_junit(out, junitxml)
    raise Exit(code or status)


def _copy_junit(out: Path, copy: Path | None) -> None:
    if copy:
        try:
            replace_file(copy, (out / "junit.xml").read_bytes())
        except OSError as error:
            raise InputError(f"{copy}: {error.strerror}") from None


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[str], None]]:
    """A bar on a terminal, and a line every few seconds in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
        ) as bar:
            task = bar.add_task("starting", total=total)
            yield lambda name: bar.update(task, advance=1, description=f"{name:<48}")
        return
    done, shown = 0, time.monotonic()

    def advance(name: str) -> None:
        nonlocal done, shown
        done += 1
        if time.monotonic() - shown > 10:
            shown = time.monotonic()
            print(f"[{done}/{total}] {name}", file=sys.stderr, flush=True)

    yield advance
