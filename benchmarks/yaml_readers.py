"""Compares opconform's YAML reader with ruamel.yaml, in CPU time and on hostile files.

    pip install ruamel.yaml ruamel.yaml.clib
    python benchmarks/yaml_readers.py

Only ruamel's round-trip mode keeps line numbers; its safe modes show what giving them up would buy.
Each trial has a process of its own, so that imports are cold and a crash is a result.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from opconform.files import shipped

REPEATS = 3
PATIENCE_SECONDS = 60
RUAMEL = "from ruamel.yaml import YAML; load = lambda path: YAML({}).load(path)"
READERS = {
    "opconform": "from opconform.spec.document import read; load = lambda path: read(path).data",
    "ruamel, round trip": RUAMEL.format("typ='rt'"),
    "ruamel, safe, Python": RUAMEL.format("typ='safe', pure=True"),
    "ruamel, safe, C": RUAMEL.format("typ='safe'"),
}
TRIAL = """
import sys, time
from pathlib import Path
start = time.process_time()
{reader}
imported = time.process_time()
try:
    for name in sys.argv[1:]:
        load(Path(name))
except Exception as error:
    sys.exit(type(error).__name__)
print(imported - start, time.process_time() - imported)
"""
HOSTILE = {
    # A reader that takes this leaves the expansion to whatever walks the data next.
    "aliases for 10^9 values": "a0: &a0 x\n"
    + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9)),
    "a list inside itself": "&a [*a]",
    "100,000 levels": "[" * 100_000 + "]" * 100_000,
    "a repeated key": "a: 1\na: 2\n",
}


def trial(reader: str, files: list[Path]) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-c", TRIAL.format(reader=reader), *map(str, files)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def seconds(reader: str, files: list[Path]) -> list[float]:
    """The medians of importing and of loading."""
    times = []
    for _ in range(REPEATS):
        done = trial(reader, files)
        if done.returncode:
            sys.exit(done.stderr)
        times.append(map(float, done.stdout.split()))
    return [statistics.median(column) for column in zip(*times)]


def outcome(reader: str, file: Path) -> str:
    try:
        done = trial(reader, [file])
    except subprocess.TimeoutExpired:
        return f"no answer in {PATIENCE_SECONDS} s"
    if done.returncode < 0:
        return f"killed by signal {-done.returncode}"
    return f"raises {done.stderr.split()[-1]}" if done.returncode else "accepted"


def main() -> None:
    files = sorted(path for name in ("specs", "adapters") for path in shipped(name).rglob("*.yaml"))
    print(f"{len(files)} files, {sum(path.stat().st_size for path in files) // 1024} KiB")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "hostile.yaml"
        for name, reader in READERS.items():
            importing, loading = seconds(reader, files)
            print(f"{name}: import {importing:.3f} s, load {loading:.3f} s")
            for kind, text in HOSTILE.items():
                file.write_text(text)
                print(f"  {kind}: {outcome(reader, file)}", flush=True)


if __name__ == "__main__":
    main()
