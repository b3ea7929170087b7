"""Writes and runs the script of each shipped `bug` entry's example, and lists those that do not show.

python benchmarks/reproduce_findings.py [--backend NAME]... [--out DIR]
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from opconform.backends.environments import Unavailable, interpreter, npm_recipe
from opconform.errors import InputError
from opconform.results import Row
from opconform.runner.items import Runner
from opconform.runner.options import Options
from opconform.runner.plan import make_plan
from opconform.spec.backend import Backend, load_backend, shipped_backends
from opconform.spec.known import Deviation
from opconform.tools.repro.script import script_of
from opconform.tools.repro.subject import verdicts_of

# One process runs all of a backend's scripts, so that the framework is imported once.
DRIVER = """
import pathlib, runpy, sys, traceback
for script in sys.argv[1:]:
    verdict = pathlib.Path(script + ".verdict")
    verdict.write_text("the script ended its process")
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        verdict.write_text("" if end.code == 1 else f"the script exits {end.code}")
    except Exception:
        verdict.write_text(traceback.format_exc().splitlines()[-1])
"""


def is_of(deviation: Deviation, row: Row) -> bool:
    """Literal inputs have no regime, so an entry that matches on one leaves its example a failure."""
    parts = set(row.variant.split("+"))
    return row.known == deviation.id or (
        row.status in ("fail", "crash")
        and any(
            match.names(row.op)
            and row.check in (match.check or [row.check])
            and (not match.variant or parts.intersection(match.variant))
            and not parts.intersection(match.not_variant)
            for match in deviation.model.match
        )
    )


def write_scripts(backend: Backend, bugs: list[Deviation], folder: Path) -> Iterator[tuple[str, str]]:
    """Each entry that got no script, with the reason."""
    runner = None
    try:
        for bug in bugs:
            checks = {check for match in bug.model.match for check in match.check or [""]}
            try:
                if not bug.model.example:
                    raise InputError("it has no example")
                chosen = () if "" in checks else tuple(checks)
                plan = make_plan(
                    Options(backends=(backend.source,), cases=(bug.model.example,), checks=chosen)
                )
                # The same object, so that the runner keeps its worker.
                plan.backends[backend.name] = backend
                runner = runner or Runner(plan)
                runner.plan = plan
                found = next((verdict for verdict in verdicts_of(runner) if is_of(bug, verdict.row)), None)
                if found is None or found.request is None:
                    raise InputError("only an identity fails" if found else "its example does not fail")
                script = script_of(found, runner.site(backend.name))
                (folder / f"{bug.id}.py").write_text(script, "utf-8")
            except InputError as error:
                yield bug.id, str(error)
    finally:
        if runner:
            runner.close()


def run_scripts(python: Path, scripts: list[Path], folder: Path | None) -> Iterator[tuple[str, str]]:
    while scripts:
        subprocess.run([python, "-c", DRIVER, *scripts], capture_output=True, cwd=folder)
        done = [script for script in scripts if Path(f"{script}.verdict").exists()]
        if not done:
            raise InputError(f"{python} ran no script")
        for script in done:
            if problem := Path(f"{script}.verdict").read_text():
                yield script.stem, problem
            Path(f"{script}.verdict").unlink()
        scripts = scripts[len(done) :]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", action="append", choices=list(shipped_backends()))
    parser.add_argument("--out", type=Path, help="where the scripts stay; default: a new temporary folder")
    arguments = parser.parse_args()
    out, failed = arguments.out or Path(tempfile.mkdtemp(prefix="findings-")), False
    for name in arguments.backend or shipped_backends():
        backend = load_backend(name)
        own = [d for d in backend.deviations if d.document.path == backend.known_file]
        if not (bugs := [d for d in own if d.model.kind == "bug"]):
            continue
        try:
            python = interpreter(backend)
        except Unavailable as error:
            print(f"{name}: {len(bugs)} not tried: {error}")
            continue
        (folder := out / name).mkdir(parents=True, exist_ok=True)
        problems = dict(write_scripts(backend, bugs, folder))
        scripts = [(folder / f"{bug.id}.py").resolve() for bug in bugs if bug.id not in problems]
        packages = npm_recipe(backend)
        problems |= run_scripts(python, scripts, packages and packages.folder)
        print(f"{name}: {len(bugs) - len(problems)} of {len(bugs)} show", flush=True)
        for entry, problem in problems.items():
            print(f"  {entry}: {problem}", flush=True)
        failed = failed or bool(problems)
    print(f"The scripts are in {out}.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
