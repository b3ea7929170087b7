"""`opconform repro`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, Options


def repro(
    case: Annotated[str, Argument(help="A case id.")],
    backend: Annotated[str, Option(help="A shipped backend's name, or a backend file.", metavar="B")],
    spec: flags.Specs = None,
    check: Annotated[str | None, Option(help="Default: the first that fails.", metavar="C")] = None,
    variant: Annotated[str | None, Option(help="Default: the first that fails.", metavar="V")] = None,
    seed: flags.Seed = 0,
    call_timeout: flags.CallTimeout = DEFAULT_CALL_TIMEOUT,
    out: Annotated[Path | None, Option(help="Default: the standard output.", metavar="FILE")] = None,
) -> None:
    """Write a stand-alone script that prints expected and actual, and exits 1 if the fault shows."""
    from opconform.files import replace_file
    from opconform.runner.items import Runner
    from opconform.runner.plan import guard_of, make_plan
    from opconform.tools.repro.script import script_of
    from opconform.tools.repro.subject import choose, verdicts_of

    options = Options(
        backends=(backend,),
        specs=tuple(spec or ()),
        checks=(check,) if check else (),
        cases=(case,),
        seed=seed,
        call_timeout=call_timeout,
    )
    with Runner(make_plan(options)) as runner, guard_of(options):
        verdict = choose(verdicts_of(runner), variant)
        row, script = verdict.row, script_of(verdict, runner.site(verdict.row.backend))
    if row.status == "pass":
        print(f"note: nothing fails here; the script checks {row.check}", file=sys.stderr)
    if out is None:
        sys.stdout.buffer.write(script.encode())
        return
    try:
        replace_file(out, script)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}") from None
    print(f"wrote {out}: {row.check} {row.variant}".rstrip(), file=sys.stderr)
