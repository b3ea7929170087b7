"""`opconform audit`."""

import sys
from dataclasses import replace
from typing import Annotated

from typer import Exit, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import Options


def audit(
    spec: flags.Specs = None,
    op: flags.Ops = None,
    seed: flags.Seed = 0,
    verbose: Annotated[bool, Option("--verbose", "-v", help="List every mutant and measurement.")] = False,
    only_sharpness: Annotated[
        bool, Option("--sharpness", help="Only scale errors and lost gradients, in the 16-bit dtypes.")
    ] = False,
    max_width: Annotated[int | None, Option(min=1, help="Measure sharpness on no wider rows.")] = None,
    known: Annotated[
        bool, Option("--known", help="Audit the backends' known deviations, in place of the specs.")
    ] = False,
    backend: flags.Backends = None,
    tier: Annotated[str | None, Option(help="With --known: the tier whose rows are audited.")] = None,
) -> None:
    """Plant faults in each spec's op, and report those that its cases miss. Exits 1 on a survivor."""
    options = Options(
        tuple(backend or ()), tuple(spec or ()), tuple(op or ()), tier=tier or "quick", seed=seed
    )
    if known and (only_sharpness or max_width):
        raise InputError("--known: does not go with --sharpness or --max-width")
    if not known and (backend or tier):
        raise InputError(f"{'--backend' if backend else '--tier'}: works only with --known")
    raise Exit(_of_known(options) if known else _of_specs(options, verbose, only_sharpness, max_width))


def _of_known(options: Options) -> int:
    from opconform.backends.environments import Unavailable
    from opconform.report.terminal import printable
    from opconform.runner.items import Runner
    from opconform.runner.plan import make_plan
    from opconform.tools.audit import known

    plan, audits = make_plan(options), []
    with Runner(plan) as runner:
        for name in plan.backends:
            try:
                audits.append(known.audit(runner, name))
            except Unavailable as error:
                raise InputError(f"{name} is unavailable: {error}") from None
            print(printable("\n".join(known.describe(audits[-1]))), flush=True)
    if not any(findings.entries for findings in audits):
        raise InputError("nothing was audited")
    return int(not all(findings.is_sound for findings in audits))


def _of_specs(options: Options, verbose: bool, only_sharpness: bool, max_width: int | None) -> int:
    from opconform.backends.environments import Unavailable
    from opconform.runner.items import Runner
    from opconform.runner.plan import make_plan
    from opconform.tools.audit import sharpness, tables, verdict

    plan = make_plan(replace(options, backends=(verdict.BACKEND,)))
    audits: list[verdict.Audit] = []
    measured, broken = [], 0
    with Runner(plan) as runner:
        for chosen in plan.specs.values():
            try:
                audits += [] if only_sharpness else [verdict.audit(runner, chosen)]
                measured.append(sharpness.measure(runner, chosen, max_width))
            except Unavailable as error:
                raise InputError(f"the audit's worker: {error}") from None
            except InputError as error:
                print(f"error: {error}", file=sys.stderr)
                broken += 1
                continue
            head = [f"{chosen.op}:"] if only_sharpness else verdict.describe(audits[-1], verbose)
            print(*head, *tables.of_op(measured[-1], verbose), sep="\n", flush=True)
    totals = {
        "specs audited": len(measured),
        "mutants caught": sum(len(a.caught) for a in audits) + sum(m.planted["fail"] for m in measured),
        "equivalent": sum(len(a.equivalent) for a in audits),
        "survivors": sum(len(a.survivors) for a in audits) + sum(len(m.escapes) for m in measured),
        "false alarms": sum(len(a.false_alarms) for a in audits) + sum(len(m.false_alarms) for m in measured),
        "warnings": sum(len(a.warnings) for a in audits),
    }
    print("", *tables.of_all(measured), sep="\n")
    print(", ".join(f"{name}: {count}" for name, count in totals.items()))
    is_sound = all(a.is_sound for a in audits) and all(m.is_sound for m in measured)
    return 2 if broken else int(not is_sound)
