"""The commands that work on results files and known deviations, and run no backend."""

from pathlib import Path
from typing import Annotated

import typer

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import parse_must_detect


def report(
    results: Annotated[
        list[Path], typer.Argument(help="Results files or runs' folders, of shards or of machines.")
    ],
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("reports"),
    baseline: Annotated[Path | None, typer.Option(help="Earlier results, to show what changed.")] = None,
    gate: Annotated[
        bool,
        typer.Option("--gate", help="Exit as the same run would if made whole, and 2 if a part is missing."),
    ] = False,
    must_detect: flags.MustDetect = None,
) -> None:
    """Merge results files, and rebuild the matrices from them."""
    from opconform.report import resolution, terminal, write
    from opconform.report.gate import decide
    from opconform.report.merge import merge
    from opconform.results import load
    from opconform.runner.journal import recovered

    smallest = parse_must_detect(must_detect)
    if smallest and not gate:
        raise InputError("--must-detect: works only with --gate")
    parts = [recovered(path) for path in results]
    merged = merge(parts)
    smallest = (smallest or resolution.asked(merged)) if gate else None
    for path, part in zip(results, parts):
        if smallest and resolution.lacks_resolutions(part):
            raise InputError(f"{path}: no row has a resolution; make it again, with --must-detect")
    before = load(baseline) if baseline else None
    write(merged, out, before, sources=results)
    typer.echo(terminal.printable(f"Wrote {out / 'index.html'}\n"))
    typer.echo(terminal.summary(merged, before))
    if gate:
        code, reasons = decide(merged, smallest)
        for reason in reasons:
            typer.echo(terminal.printable(f"error: {reason}"))
        if code:
            raise typer.Exit(code)


def diff(
    old: Annotated[Path, typer.Argument(help="The baseline's results file.")],
    new: Annotated[Path, typer.Argument(help="The results file to judge.")],
) -> None:
    """List what changed; exit 1 on a new or worse failure, or on a pass that is no longer checked."""
    from opconform.report import terminal
    from opconform.report.diff import compare
    from opconform.results import load

    before, after = load(old), load(new)
    changes = compare(before, after)
    typer.echo(terminal.printable(terminal.changes_text(changes, after)))
    raise typer.Exit(int(changes.regressed))


def accept(
    results: Annotated[Path, typer.Argument(help="A results file.")] = Path("reports/results.json"),
    backend: Annotated[
        list[str] | None, typer.Option(help="A shipped name or a file; by default, every one that failed.")
    ] = None,
    op: Annotated[list[str] | None, typer.Option(help="Only the ops that match this pattern.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the drafts and change no file.")] = False,
) -> None:
    """Draft known deviations for a run's failures. Each is refused until its cause is written."""
    from opconform.report.terminal import printable
    from opconform.tools.accept import accept_failures

    typer.echo(printable(accept_failures(results, backend or [], op or [], dry_run)))


def coverage(
    results: Annotated[Path, typer.Argument(help="A results file.")] = Path("reports/results.json"),
    lists: Annotated[
        list[str] | None,
        typer.Option(
            "--list", help="aten, array_api, onnx, or a file with a name on each line. Default: the three."
        ),
    ] = None,
    backend: Annotated[list[str] | None, typer.Option(help="Only this backend of the results.")] = None,
) -> None:
    """Say which ops of a list pass, fail, are unbound or have no spec, for each backend of a run."""
    from opconform.report.terminal import printable
    from opconform.tools.coverage import describe

    typer.echo(printable(describe(results, lists or [], backend or [])))


def findings(
    backend: Annotated[
        list[str] | None, typer.Option(help="A shipped name or a file; by default, every shipped one.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write, in place of printing.")] = None,
    results: Annotated[
        list[Path] | None, typer.Argument(help="Results files. An entry counts once a run has shown it.")
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(help="Keeps what the results show, in place of the shipped record."),
    ] = None,
    split: Annotated[
        bool, typer.Option("--split", help="With --out: a page for each backend, in a folder of that name.")
    ] = False,
) -> None:
    """Write the backends' known deviations as a Markdown page, and count those that runs have shown."""
    from opconform.files import replace_file
    from opconform.report.terminal import printable
    from opconform.spec.backend import load_backend, shipped_backends
    from opconform.tools import seen
    from opconform.tools.findings import pages, render

    if split and not (out and out.suffix):
        raise InputError("--split: needs --out with a file's name, such as findings.md")
    backends = [load_backend(source) for source in backend or shipped_backends()]
    is_new = record and results and not record.exists()
    shown = {} if is_new else seen.read(record or seen.SHIPPED_RECORD)
    for path in results or ():
        shown = seen.refreshed(shown, path, backends)
    page = render(backends, shown)
    files = (pages(backends, shown, out) if split else {out: page}) if out else {}
    if record and results:
        files[record] = seen.dumps(shown)
    for path, text in files.items():
        try:
            replace_file(path, text)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
    if out is None:
        typer.echo(printable(page), nl=False)
