"""`opconform coverage`: a run's results, by the ops of a list."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from opconform import results
from opconform.errors import InputError, suggest
from opconform.report.items import backend_order
from opconform.report.standards import LISTS, STATES, counts, load_list, states
from opconform.report.text import plural
from opconform.spec.load import load_specs
from opconform.spec.lookup import names_of

_WIDTH = 110


def describe(path: Path, sources: Sequence[str], backends: Sequence[str]) -> str:
    lists, found = [load_list(source) for source in sources or LISTS], results.load(path)
    known = backend_order(found)
    for name in (name for name in backends if name not in known):
        raise InputError(f"--backend {name}: {path} has only {', '.join(known)}{suggest(name, known)}")
    # Results of an earlier release have no names of their own.
    shipped = {op: names_of(spec) for op, spec in load_specs([])[0].items()}
    lines = []
    for ops in lists:
        lines += [f"{ops.title}: {plural(len(ops.ops), 'op')}"]
        for backend, by_op in states(found, ops, shipped).items():
            if backend in (backends or known):
                lines += ["", f"  {backend}: {counts(by_op)}"]
                groups = {state: [op for op in by_op if by_op[op] == state] for state in STATES}
                lines += [
                    _wrapped(state, names) for state, names in groups.items() if names and state != "left out"
                ]
        for reason in dict.fromkeys(ops.left_out.values()):
            names = [op for op, why in ops.left_out.items() if why == reason]
            lines += ["", f"  Left out, since {reason}:", _wrapped("", names)]
        lines.append("")
    return "\n".join(lines).rstrip()


def _wrapped(label: str, names: Sequence[str]) -> str:
    text = f"{label}: " * bool(label) + " ".join(names)
    return textwrap.fill(
        text, _WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 6, break_long_words=False
    )
