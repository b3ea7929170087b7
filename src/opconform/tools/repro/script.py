"""The text of a script: its constants, its templates, and the request that a worker is sent."""

import ast
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from opconform.backends.worker import setup_of
from opconform.checks import ACCUMULATE, FORWARD_OVER_FORWARD, MAIN, Quantity, Symptom
from opconform.dtypes import DTYPES, is_complex, to_carrier
from opconform.errors import InputError
from opconform.files import PACKAGE
from opconform.results import Row
from opconform.runner.site import Site
from opconform.runner.verdicts import Verdict
from opconform.spec.backend import Backend
from opconform.tools.repro.literals import array_literal, block, literal
from opconform.tools.repro.targets import targets_literal, whole_rules_literal
from opconform.tools.repro.template import has_templates, template_of, used_by
from opconform.worker import snippets
from opconform.worker.layouts import CONJUGATED, place
from opconform.worker.messages import Request, Values

_IN_A_CHILD = """\
# The fault ends the process or hangs it, so the call is made in a child.
if not os.environ.get("IN_CHILD"):
    os.environ["IN_CHILD"] = "1"
    code = subprocess.call([sys.executable, __file__])
    print("expected: exit code 0; actual:", code)
    del os.environ["IN_CHILD"]
    sys.exit(int(code != 0))"""


def script_of(verdict: Verdict, site: Site) -> str:
    assert verdict.request, "only a row that a call decided has a script"
    request, backend = verdict.request, site.executor.backend
    constants = {
        "OPTIONS": backend.merged("options"),
        "DTYPE": request.dtype,
        "CARRIERS": {dtype.name: dtype.carrier for dtype in DTYPES.values() if dtype.carrier},
        "QUANTITY": request.quantity,
        "ROUTE": request.route.name,
        "OTHER_DTYPES": sorted(
            {d for target in (verdict.targets or {}).values() for d in target.other_dtypes}
        ),
        "SYMPTOM": str(verdict.row.symptom),
        "ALIASES": dict(request.aliases),
        "MUTATES": list(request.mutates),
        "FLOAT_OUTPUTS": [gy is not None for gy in request.values.gy],
        "BUFFERS": list(request.buffers.values()),
    }
    if not has_templates(backend):
        constants |= {"PACKAGE": str(PACKAGE), "SETUP": asdict(setup_of(backend))}
    template = template_of(backend, constants)
    # Frameworks read their environment when they are imported.
    start = "\n".join([*_environment(backend), *[_IN_A_CHILD] * (verdict.row.symptom is Symptom.CRASH)])
    case = list(_case(verdict, request, site, template))
    used = used_by("\n".join([start, *case]), template)
    imports = [text for text in used if text.startswith(("import ", "from "))]
    standard = [text for text in imports if text.split()[1] in sys.stdlib_module_names]
    sections = [
        _header(verdict.row, site.executor.abilities.versions),
        "\n".join(sorted(standard)),
        start,
        "\n".join([*(t for t in imports if t not in standard), *(f"import {n}" for n in backend.imports)]),
        "\n".join(f"{name} = {literal(value)}" for name, value in constants.items()),
        *(text for text in used if text not in imports),
        "# The case starts here.",
        *case,
    ]
    return "\n\n\n".join(filter(None, sections)) + "\n"


def _header(row: Row, versions: Mapping[str, str]) -> str:
    lines = [
        textwrap.shorten(row.case, 300),
        f"{row.check}{f' [{row.variant}]' * bool(row.variant)} on {row.backend}",
        *(row.message or "").splitlines()[:1],
        *[f"Likely cause: {row.cause}"] * bool(row.cause),
        "Written with " + ", ".join(f"{name} {version}" for name, version in versions.items()),
        "Exits 1 if the fault shows, and 0 if not. The case is at the end.",
    ]
    # Escaped, so that no name or message can end its comment; the first lines could declare an encoding.
    escaped = (line.encode("unicode_escape").decode() for line in lines)
    return "\n".join(["# A reproduction by opconform.", "#", *(f"# {line}" for line in escaped)])


def _environment(backend: Backend) -> Iterator[str]:
    for name, value in backend.merged("env").items():
        yield f"os.environ[{name!r}] = {value!r}"
    for layer in backend.layers:
        if any(any(layer.folder.glob(f"{name.partition('.')[0]}*")) for name in layer.model.imports):
            yield f"sys.path.insert(0, {str(layer.folder)!r})"


def _case(verdict: Verdict, request: Request, site: Site, template: Mapping[str, str]) -> Iterator[str]:
    backend = site.executor.backend
    parts, compute = (
        _in_framework(request, backend, template) if has_templates(backend) else _in_adapter(request)
    )
    yield compute
    yield f"data = {_data(request, request.values, parts)}"
    earlier = _data(request, request.earlier, parts) if request.earlier else None
    yield f"# The values of an earlier call on the same memory, if there is one.\nearlier = {earlier}"
    targets = targets_literal(verdict.targets, verdict.row)
    yield f"# Name, dtype, right values (from a float64 definition) and tolerances.\ntargets = {targets}"
    rules = whole_rules_literal(verdict.targets)
    yield f"# By name: the largest gain and scatter, and each element's scale.\nWHOLE_RULES = {rules}"
    if verdict.row.symptom is Symptom.CRASH:
        yield f"faulthandler.dump_traceback_later({min(site.options.call_timeout, 1e6)}, exit=True)"
    yield "judge(targets, data, earlier)"


def _in_framework(request: Request, backend: Backend, template: Mapping[str, str]) -> tuple[list[str], str]:
    """The parts of the data that `compute` takes, and the text that defines it."""
    quantity, route = request.quantity, request.route
    is_own = backend.is_arrays and quantity in request.code
    suffix = "" if route in (MAIN, FORWARD_OVER_FORWARD) else "_" + re.sub(r"\W", "_", route.name)
    entry = "own_" * is_own + quantity + suffix
    if entry not in template:
        raise InputError(f"the repro.py of backend {backend.name} does not define '{entry}'")
    parameters = [p.arg for p in ast.parse(template[entry]).body[0].args.args]  # type: ignore[attr-defined]
    parts = ["inputs", *(part for part in ("gys", "vs", "ws") if part in parameters)]
    op = _op(request, backend, quantity if is_own else Quantity.FORWARD)
    compute = f"""def compute({", ".join(parts)}):
    wrt = {request.variables!r}
    f, xs = op_of(inputs, wrt), [inputs[name] for name in wrt]
    return {entry}({", ".join(parameters)})"""
    return parts, f"{op}\n\n\n{compute}"


def _in_adapter(request: Request) -> tuple[list[str], str]:
    """Likewise, where there is no template, and the adapter makes the call."""
    quantity = request.quantity
    reads = {
        "inputs": True,
        "gys": quantity.reads_gy,
        "vs": quantity.reads_tangents or request.route == ACCUMULATE,
        "ws": quantity is Quantity.FORWARD_OVER_FORWARD,
    }
    parts = [part for part, is_read in reads.items() if is_read]
    fields = {
        "code": {str(check): code for check, code in request.code.items()},
        "settings": dict(request.settings),
        "variables": request.variables,
        "route": request.route.name,
        "buffers": dict(request.buffers),
    }
    call = block("()", (f"{name}={literal(value)}" for name, value in fields.items()))
    given = ", ".join(f"{part}={part}" for part in parts)
    return (
        parts,
        f"call = dict{call}\n\n\ndef compute({', '.join(parts)}):\n    return through_adapter(call, {given})",
    )


def _op(request: Request, backend: Backend, quantity: Quantity) -> str:
    """The binding, as a function of the tensors."""
    tree = snippets.parse(*request.code[quantity])
    read = snippets.names_read(tree)
    extra = ["gy"] * quantity.reads_gy + ["tangents"] * quantity.reads_tangents
    arguments = [*request.values.arrays, *extra, *["out"] * bool(request.buffers)]
    given = {name: literal(value) for name, value in request.settings.items()}
    for name, other in request.aliases.items():
        given[name] = f"{other} * 1" if {name, other} & set(request.mutates) else other
    # Imported here as well, since the script's own names may hide a module's.
    lines = [(n.split(".")[0], f"import {n}") for n in backend.imports]
    lines += [(n.split(".")[-1], f"import {n} as {n.split('.')[-1]}") for n in backend.imports if "." in n]
    lines += [(name, f"{name} = {value}") for name, value in given.items() if name not in arguments]
    start = "".join(f"    {line}\n" for name, line in lines if name in read)
    return f"def op({', '.join(arguments)}):\n{start}" + ast.unparse(tree).partition("\n")[2]


def _data(request: Request, data: Values, parts: list[str]) -> str:
    def tensor(values: Any, dtype: str, layout: str = "c", position: int = 0, name: str = "") -> str:
        values = to_carrier(values, dtype)
        placed, text = place(values, layout, position), f"{array_literal(values)}, {dtype!r}"
        if layout == CONJUGATED and is_complex(dtype):
            return f"conjugated(tensor({text}))"
        if placed.is_plain or (name in request.mutates and placed.overlaps):
            return f"tensor({text})"
        return f"laid_out({text}, strides={placed.strides}, offset={placed.offset})"

    dtypes, wrt = request.dtypes, request.variables
    lists = {
        "gys": (
            tensor(gy, own, request.gy_layout, name="gy")
            for gy, own in zip(data.gy, request.gy_dtypes)
            if gy is not None
        ),
        "vs": (tensor(data.tangents[n], dtypes[n]) for n in wrt),
        "ws": (tensor(data.second_tangents[n], dtypes[n]) for n in wrt),
    }
    arrays = enumerate(data.arrays.items())
    inputs = block("{}", (f"{n!r}: {tensor(x, dtypes[n], request.layout, at, n)}" for at, (n, x) in arrays))
    return "dict" + block("()", [f"inputs={inputs}", *(f"{p}={block('[]', lists[p])}" for p in parts[1:])])
