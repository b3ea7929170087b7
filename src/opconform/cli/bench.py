"""`opconform bench`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from opconform.checks import VALUE_CHECKS, Check
from opconform.cli import flags
from opconform.runner.options import DEFAULT_CALL_TIMEOUT, Options

if TYPE_CHECKING:
    from opconform.tools.bench import Timing


def bench(
    backend: flags.Backends = None,
    spec: flags.Specs = None,
    op: flags.Ops = None,
    check: Annotated[
        list[str] | None,
        Option(help=f"One of {', '.join(VALUE_CHECKS)}. Default: the first. May be repeated.", metavar="C"),
    ] = None,
    dtype: Annotated[list[str] | None, Option(help="Default: float32. May be repeated.", metavar="D")] = None,
    case: Annotated[
        list[str] | None,
        Option(help="A case id, in place of the specs' sizes. May be repeated.", metavar="ID"),
    ] = None,
    against: Annotated[
        str | None,
        Option(help="The backend's name that ratios refer to. Default: the first.", metavar="NAME"),
    ] = None,
    max_ratio: Annotated[
        float | None, Option(help="Fail if a backend takes more than this many times as long.", metavar="R")
    ] = None,
    rounds: Annotated[int, Option(min=1, help="How many turns each backend gets.")] = 5,
    threads: Annotated[int, Option(min=1, help="Threads and cores for every backend.")] = 1,
    seed: flags.Seed = 0,
    call_timeout: flags.CallTimeout = DEFAULT_CALL_TIMEOUT,
    out: Annotated[Path, Option(help="The folder for bench.json.", metavar="DIR")] = Path("reports"),
) -> None:
    """Time ops on backends side by side. Exits 1 on a wrong result or past --max-ratio, 2 on bad input."""
    from opconform.files import replace_file
    from opconform.runner.plan import make_plan
    from opconform.runner.record import check_writable
    from opconform.tools.bench import Benchmark

    options = Options(
        backends=tuple(backend or ()),
        specs=tuple(spec or ()),
        ops=tuple(op or ()),
        checks=tuple(check or [Check.FORWARD]),
        dtypes=tuple(dtype or ()),
        cases=tuple(case or ()),
        seed=seed,
        call_timeout=call_timeout,
    )
    plan = make_plan(options)
    benchmark = Benchmark(plan, against or next(iter(plan.backends)), rounds, threads, max_ratio)
    check_writable(out)
    timings: list[Timing] = []
    with benchmark.workers() as workers:
        for timing in benchmark.timings(workers):
            timings.append(timing)
            _print(timings, max(map(len, workers)))
        timed = {t.row.backend: workers[t.row.backend].abilities for t in timings if t.seconds}
    print(f"\nRatios are to {benchmark.against}. Threads: {threads}. Rounds: {rounds}.")
    for name, abilities in timed.items():
        print(f"{name}: {abilities.device}, {', '.join(map(' '.join, abilities.versions.items()))}")
    document = {
        "format": 1,
        "against": benchmark.against,
        "threads": threads,
        "rounds": rounds,
        "seed": seed,
        "backends": {name: {"device": a.device, "versions": a.versions} for name, a in timed.items()},
        "timings": list(map(_fields, timings)),
    }
    replace_file(out / "bench.json", json.dumps(document, indent=1) + "\n")
    code, reasons = benchmark.verdict(timings)
    for reason in reasons:
        print(f"error: {reason}")
    raise Exit(code)


def _print(timings: "list[Timing]", width: int) -> None:
    """The newest timing's line, under a heading where its case is new."""
    timing, row = timings[-1], timings[-1].row
    if len(timings) == 1 or timings[-2].row.case != row.case:
        print(f"\n{row.case}")
        print(
            f"  {'':<15} {'':<{width}} {'median ms':>11} {'IQR ms':>9} {'peak MiB':>9} {'ratio':>7}  judged"
        )
    if timing.median is None or timing.spread is None:
        figures = f"{row.status}: {row.message}"
    else:
        memory = "-" if timing.memory is None else f"{timing.memory / 2**20:.1f}"
        ratio = "-" if timing.ratio is None else f"{timing.ratio:.2f}"
        figures = f"{timing.median * 1e3:11.3f} {timing.spread * 1e3:9.3f} {memory:>9} {ratio:>7}"
        figures += f" {100 * (row.judged or 0) // (row.elements or 1):6}%"
    print(
        f"  {row.check:<15} {row.backend:<{width}} {figures}{'  (composed)' * bool(row.composed)}", flush=True
    )


def _fields(timing: "Timing") -> dict[str, Any]:
    names = ("op", "backend", "check", "case", "dtype", "status", "message", "composed", "judged", "elements")
    return {name: getattr(timing.row, name) for name in names} | {
        "calls": len(timing.seconds),
        "median_seconds": timing.median,
        "iqr_seconds": timing.spread,
        "peak_bytes": timing.memory,
        "ratio": timing.ratio,
    }
