"""The command line. Each command imports what it needs when it runs, so that start-up stays short."""

import math
import signal
import sys

import typer

from opconform.cli import (
    audit,
    bench,
    environments,
    export,
    gating,
    hunt,
    init,
    inspect,
    repro,
    run,
    self_test,
)
from opconform.definition.guard import guarded
from opconform.errors import InputError

app = typer.Typer(
    help="Checks tensor operators and their derivatives against a float64 definition.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.run)
app.command("list")(inspect.list_)
app.command()(inspect.show)
app.command()(inspect.validate)
app.command()(inspect.schema)
app.command()(init.init)
app.command("self-test")(self_test.self_test)
app.add_typer(environments.app, name="env")
app.command()(gating.report)
app.command()(gating.diff)
app.command()(gating.accept)
app.command()(gating.coverage)
app.command()(gating.findings)
app.command()(bench.bench)
app.command()(hunt.hunt)
app.command()(repro.repro)
app.command()(audit.audit)
app.command()(export.export)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # A cancelled CI job keeps what was finished, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with guarded(math.inf):
            app(prog_name="opconform")
    except InputError as error:
        for problem in error.problems:
            print(f"error: {problem}", file=sys.stderr)
        sys.exit(2)
