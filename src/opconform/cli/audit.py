"""`opconform audit`."""

import sys
from typing import Annotated

from typer import Exit, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import Options


def audit(
    spec: flags.Specs = None,
    op: flags.Ops = None,
    seed: flags.Seed = 0,
    verbose: Annotated[bool, Option("--verbose", "-v", help="List every mutant.")] = False,
) -> None:
    """Plant faults in each spec's op, and report those that its cases miss. Exits 1 on a survivor."""
    from opconform.backends.environments import Unavailable
    from opconform.runner.items import Runner
    from opconform.runner.plan import make_plan
    from opconform.tools.audit import verdict

    plan = make_plan(Options((verdict.BACKEND,), tuple(spec or ()), tuple(op or ()), seed=seed))
    audits, broken = [], 0
    with Runner(plan) as runner:
        for chosen in plan.specs.values():
            try:
                audits.append(verdict.audit(runner, chosen))
            except Unavailable as error:
                raise InputError(f"the audit's worker: {error}") from None
            except InputError as error:
                print(f"error: {error}", file=sys.stderr)
                broken += 1
                continue
            print("\n".join(verdict.describe(audits[-1], verbose)), flush=True)
    totals = {
        "specs audited": len(audits),
        "mutants caught": sum(len(a.caught) for a in audits),
        "equivalent": sum(len(a.equivalent) for a in audits),
        "survivors": sum(len(a.survivors) for a in audits),
        "false alarms": sum(len(a.false_alarms) for a in audits),
        "warnings": sum(len(a.warnings) for a in audits),
    }
    print("\n" + ", ".join(f"{name}: {count}" for name, count in totals.items()))
    raise Exit(2 if broken else int(not all(a.is_sound for a in audits)))
