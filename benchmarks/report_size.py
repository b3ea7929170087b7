"""The size of index.html for a large run, and how fast it responds in Chromium.

    python benchmarks/report_size.py [--cases 64] [--wrong 0.05] [--out DIR]

The rows are synthetic: 300 ops x 15 backends x 4 checks, with random ratios and resolutions, and by default
about as many cases as tier quick has. The given share of them are failures or known deviations, each with
its own message, five worst elements and a noisy heat map.

Each time is the median of five rounds, each in a new browser. Exits 1 if the page takes over 2 s to open.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from opconform import report
from opconform.checks import CHECKS, Check, Symptom
from opconform.dtypes import DTYPES
from opconform.ids import Case
from opconform.results import FORMAT, BackendInfo, Detail, Element, OpInfo, Results, Row, RunInfo

OPS, BACKENDS, ROUNDS = 300, 15, 5
MOST_SECONDS_TO_OPEN = 2.0
PARAMS = {"axis": [-1, 0, 1], "stride": [[1, 1], [2, 1], [3, 2]], "size": list(range(1, 200))}


def draw_case(op: str, rng: random.Random) -> Case:
    drawn = {name: value for name, values in PARAMS.items() if (value := rng.choice(values)) != values[0]}
    layout, gy_layout = rng.choices(["c", "fortran", "stepped"], k=2)
    return Case(
        op, rng.choice(list(DTYPES)), drawn, layout, gy_layout, rng.choice(["normal", "small", "large"])
    )


def short(number: float) -> float:
    """To three digits, as a run writes its figures."""
    return float(f"{number:.3g}")


def passing(case: Case, check: Check, rng: random.Random) -> Row:
    """The size and the resolution come from the oracle, so every backend has the same."""
    size, resolution = rng.randrange(1, 2000), short(10 ** rng.uniform(-7, -1))
    return Row(case.op, "", check, "", case.id, case.dtype, "pass", None, size, size, resolution=resolution)


def spoil(row: Row, rng: random.Random) -> Row:
    ratio = 10 ** rng.uniform(0, 5)
    worst = [
        Element([rng.randrange(24), rng.randrange(48)], rng.random(), rng.random(), 1e-6) for _ in range(5)
    ]
    heat = ["".join(rng.choices("0000012345", k=48)) for _ in range(24)]
    return replace(
        row,
        status=rng.choice(["fail", "known"]),
        ratio=ratio,
        symptom=Symptom.VALUE,
        message=f"y is off by {ratio} tolerances",
        detail=Detail("y", [24, 48], rng.randrange(1152), worst, heat),
    )


def synthesize(count: int, wrong: float) -> Results:
    rng = random.Random(0)
    ops = {f"op_{i}": OpInfo(family=f"family_{i % 12}", params=PARAMS) for i in range(OPS)}
    backends = {
        f"backend-{i}": BackendInfo(versions={"framework": "1.0"}, device="CPU") for i in range(BACKENDS)
    }
    rows, shapes = [], {}
    for op in ops:
        cases: set[Case] = set()
        while len(cases) < count:
            cases.add(draw_case(op, rng))
        shapes |= {case.id: {"x": [24, case.settings.get("size", 1)], "w": [48]} for case in cases}
        for check in CHECKS[:4]:
            right = [passing(case, check, rng) for case in sorted(cases, key=lambda case: case.id)]
            for backend in backends:
                broken = rng.random() < 2 * wrong
                for row in (replace(row, backend=backend, ratio=short(rng.random() ** 8)) for row in right):
                    rows.append(spoil(row, rng) if broken and rng.random() < 0.5 else row)
    return Results(FORMAT, rows, [RunInfo()], backends, ops, shapes=shapes)


def time_page(index: Path) -> dict[str, float]:
    seconds = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("OPCONFORM_CHROMIUM") or shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        steps = {
            "open": (lambda: page.goto(index.as_uri()), ".matrix"),
            "search a text": (lambda: page.fill("[name=q]", "tolerances"), ".matches"),
            "search a dtype": (lambda: page.fill("[name=q]", "float32"), ".matches"),
            "backends disagree": (lambda: page.check("[value=disagree]"), ".matrix"),
            "open a failure": (lambda: page.locator(".fault h3 a").first.click(), ".row .command"),
            "open its op": (lambda: page.locator(".crumbs a").last.click(), ".strip"),
            "back to the matrix": (lambda: page.click(".brand"), ".matrix"),
        }
        for name, (act, shown) in steps.items():
            start = time.perf_counter()
            act()
            page.wait_for_selector(f"main[aria-busy=false] {shown}", state="attached")
            page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
            seconds[name] = time.perf_counter() - start
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cases", type=int, default=64, help="for each op")
    parser.add_argument("--wrong", type=float, default=0.05)
    parser.add_argument("--out", type=Path, help="keep the report here")
    options = parser.parse_args()
    results = synthesize(options.cases, options.wrong)
    with tempfile.TemporaryDirectory() as scratch:
        out = (options.out or Path(scratch)).absolute()
        start = time.perf_counter()
        report.write(results, out)
        print(f"{len(results.results):,} rows written in {time.perf_counter() - start:.1f} s")
        for path in sorted(out.iterdir()):
            print(f"{path.name:20}{path.stat().st_size / 1e6:8.2f} MB")
        del results
        rounds = [time_page(out / "index.html") for _ in range(ROUNDS)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    for name, seconds in medians.items():
        print(f"{name:20}{seconds:8.2f} s")
    sys.exit(medians["open"] > MOST_SECONDS_TO_OPEN)


if __name__ == "__main__":
    main()
