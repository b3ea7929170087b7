"""`opconform export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from opconform.checks import VALUE_CHECKS
from opconform.cli import flags
from opconform.runner.options import HELP, Options


def export(
    out: Annotated[Path, Option(help="The folder for manifest.json and the cases' files.", metavar="DIR")],
    spec: flags.Specs = None,
    op: flags.Ops = None,
    check: Annotated[
        list[str] | None,
        Option(help=f"One of {', '.join(VALUE_CHECKS)}. May be repeated.", metavar="C"),
    ] = None,
    dtype: flags.Dtypes = None,
    case: Annotated[list[str] | None, Option(help=HELP["case"], metavar="ID")] = None,
    tier: flags.Tier = "quick",
    seed: flags.Seed = 0,
    computes_in: Annotated[
        str | None,
        Option(help="For a kernel that computes in this dtype and rounds once: sharper limits.", metavar="D"),
    ] = None,
) -> None:
    """Write cases with their expected values and tolerances, for an implementation outside Python."""
    from opconform.runner.plan import make_plan
    from opconform.tools.export import export as write

    options = Options(
        specs=tuple(spec or ()),
        ops=tuple(op or ()),
        checks=tuple(check or ()),
        dtypes=tuple(dtype or ()),
        cases=tuple(case or ()),
        tier=tier,
        seed=seed,
        out=out,
    )
    manifest = write(make_plan(options), computes_in)
    print(f"{out / 'manifest.json'}: cases: {len(manifest['cases'])}; ops: {len(manifest['ops'])}")
