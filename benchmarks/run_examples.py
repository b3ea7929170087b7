"""Runs the example of each of a backend's known deviations, for `opconform findings` to read.

Some entries show on no case of tier quick, and a converter or a mode takes long over a whole tier.

python benchmarks/run_examples.py BACKEND [options of `opconform run`]
"""

import subprocess
import sys

from opconform.spec.backend import load_backend


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    backend = load_backend(sys.argv[1])
    examples = {deviation.model.example for deviation in backend.deviations} - {""}
    if not examples:
        sys.exit(f"{backend.name} has no known deviation with an example")
    cases = [f"--case={example}" for example in sorted(examples)]
    command = [sys.executable, "-m", "opconform", "run", "--backend", backend.source, *cases, *sys.argv[2:]]
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main())
