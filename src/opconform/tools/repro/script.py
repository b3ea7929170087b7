"""The text of a script, from the very request that the harness sends to a worker."""

import ast
import re
import sys
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.cases.dtypes import format_of
from opconform.errors import InputError
from opconform.oracle.expected import Target
from opconform.results import Row
from opconform.runner.compare import ratios
from opconform.spec.backend import Backend
from opconform.tools.repro.literals import array_literal, literal
from opconform.tools.repro.template import Template, template_of
from opconform.worker import snippets
from opconform.worker.layouts import place

Request = Mapping[str, Any]

_IN_A_CHILD = """\
# The fault ends the process or hangs it, so the call is made in a child.
if not os.environ.get("IN_CHILD"):
    os.environ["IN_CHILD"] = "1"
    code = subprocess.call([sys.executable, __file__])
    print("expected: exit code 0; actual:", code)
    del os.environ["IN_CHILD"]
    sys.exit(int(code != 0))"""

_MUST_RAISE = """\
try:
    shapes = [array(result)[0].shape for result in {call}]
except Exception as error:
    print("expected: an error; actual:", repr(error))
    sys.exit(0)
print("expected: an error; actual: results of shapes", shapes)
sys.exit(1)"""

_MUST_RETURN = """\
try:
    results = {call}
except Exception as error:
    traceback.print_exc()
    print("expected: a result; actual:", repr(error))
    sys.exit(1)"""

_MUST_KEEP = """\
before = contents(data)
results = {call}
if contents(data) != before:
    print("expected: the call leaves its arguments alone; actual: it changed their memory")
    sys.exit(1)"""


@dataclass(frozen=True)
class Subject:
    """One call. `targets` is None where it must be refused."""

    backend: Backend
    row: Row
    request: Request
    targets: Mapping[str, Target] | None
    versions: Mapping[str, str]
    call_timeout: float


def script_of(subject: Subject) -> str:
    request, backend = subject.request, subject.backend
    constants = {
        "OPTIONS": backend.merged("options"),
        "DTYPE": request["dtype"],
        "ALIASES": dict(request["aliases"]),
        "FLOAT_OUTPUTS": [gy is not None for gy in request["gy"]],
        "BUFFERS": list(request["buffers"].values()),
    }
    template = template_of(backend, constants)
    is_own = backend.is_arrays and request["quantity"] in request["code"]
    entry = _entry(subject, template, is_own)
    parts = {"gys", "vs", "ws"}.intersection(template.parameters(entry))
    call = "run(compute, data)" if "run" in template else "compute(**data)"
    blocks = [
        _op(request, backend, request["quantity"] if is_own else "forward"),
        _compute(request, template, entry, parts),
        _data("data", request, request, template, parts),
    ]
    if request.get("earlier"):
        blocks.append(_data("earlier", request, request["earlier"], template, parts))
        first = call.replace("data", "earlier")
        # Where the call itself breaks, the earlier one belongs inside the guard too.
        if subject.row.symptom in ("exception", "crash"):
            call = f"({first}, {call.replace('data', 'reuse(earlier, data)')})[1]"
        else:
            comment = "# An earlier call, on the same memory with other values."
            blocks.append(f"{comment}\n{first}\ndata = reuse(earlier, data)")
    blocks.append(_verdict(subject, call))
    pieces = template.needed_by("\n".join(blocks))
    imports = [piece.text for piece in pieces if piece.is_import]
    standard = [text for text in imports if text.split()[1] in sys.stdlib_module_names]
    start = [*_environment(backend), *[_IN_A_CHILD] * (subject.row.symptom == "crash")]
    used = snippets.names_read(ast.parse("\n".join([*start, *blocks])))
    standard += [f"import {n}" for n in ("faulthandler", "os", "subprocess", "sys", "traceback") if n in used]
    head = [
        _header(subject),
        "\n".join(sorted(set(standard))),
        "\n".join(start),
        "\n".join([*(t for t in imports if t not in standard), *(f"import {n}" for n in backend.imports)]),
    ]
    body = [*(piece.text for piece in pieces if not piece.is_import), *blocks]
    return "\n\n\n".join(["\n\n".join(filter(None, head)), *body]) + "\n"


def _header(subject: Subject) -> str:
    row = subject.row
    lines = [
        textwrap.shorten(row.case, 300),
        f"{row.check}{f' [{row.variant}]' * bool(row.variant)} on {row.backend}",
        *(row.message or "").splitlines()[:1],
        *[f"Likely cause: {row.cause}"] * bool(row.cause),
        "Written with " + ", ".join(f"{name} {version}" for name, version in subject.versions.items()),
        "Exits 1 if the fault shows, and 0 if not.",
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


def _entry(subject: Subject, template: Template, is_own: bool) -> str:
    quantity, route = subject.request["quantity"], subject.request["route"]
    entry = "own_" * is_own + quantity + ("_" + re.sub(r"\W", "_", route)) * (route not in ("", quantity))
    if entry not in template:
        raise InputError(f"the repro.py of backend {subject.backend.name} does not define '{entry}'")
    return str(entry)


def _op(request: Request, backend: Backend, check: str) -> str:
    """The binding, as a function of the tensors."""
    tree = snippets.parse(*request["code"][check])
    read = snippets.names_read(tree)
    extra = ["gy"] * ("backward" in check) + ["tangents"] * (check in ("double_backward", "jvp"))
    arguments = [*request["arrays"], *extra, *["out"] * bool(request["buffers"])]
    given = {name: literal(value) for name, value in request["settings"].items()} | request["aliases"]
    # Imported here as well, since the script's own names may hide a module's.
    lines = [
        *(f"import {n}" for n in backend.imports if n.partition(".")[0] in read),
        *(
            f"import {n} as {last}"
            for n in backend.imports
            if "." in n and (last := n.split(".")[-1]) in read
        ),
        *(f"{name} = {value}" for name, value in given.items() if name in read and name not in arguments),
    ]
    function = ast.parse(f"def op({', '.join(arguments)}): pass").body[0]
    function.body = ast.parse("\n".join(lines)).body + tree.body[0].body  # type: ignore[attr-defined]
    return ast.unparse(function)


def _compute(request: Request, template: Template, entry: str, parts: set[str]) -> str:
    wrt, parameters = request["variables"], template.parameters(entry)
    given = {"xs": f"[{', '.join(f'inputs[{name!r}]' for name in wrt)}]", "wrt": repr(wrt)}
    lines = [f"def compute({', '.join(['inputs', *sorted(parts)])}):"]
    if "f" in parameters:
        tensors = (
            f"{n}={f'xs[{wrt.index(n)}]' if n in wrt else f'inputs[{n!r}]'}" for n in request["arrays"]
        )
        lines += ["    def f(*xs):", f"        ys = as_tuple(op({', '.join(tensors)}))"]
        floats = [f"ys[{index}]," for index, gy in enumerate(request["gy"]) if gy is not None]
        lines += [f"        return {'ys' if len(floats) == len(request['gy']) else ' '.join(floats)}", ""]
    return "\n".join([*lines, f"    return {entry}({', '.join(given.get(p, p) for p in parameters)})"])


def _data(name: str, request: Request, data: Request, template: Template, parts: set[str]) -> str:
    def tensor(values: Any, dtype: str, layout: str = "c", position: int = 0) -> str:
        values = values.astype("float32" if dtype == "bfloat16" else dtype)
        placed, text = place(values, layout, position), f"{array_literal(values)}, {dtype!r}"
        if placed.is_plain or not template.takes(placed.strides, request["quantity"]):
            return f"tensor({text})"
        return f"strided({text}, strides={placed.strides}, offset={placed.offset})"

    def entry(key: str, items: list[str], brackets: str = "[]") -> str:
        lines = textwrap.indent("".join(f"{item},\n" for item in items), " " * 8)
        return f"    {key}={brackets[0]}\n{lines}    {brackets[1]},\n"

    dtypes = request["dtypes"]
    inputs = [
        f"{n!r}: {tensor(values, dtypes[n], request['layout'], position)}"
        for position, (n, values) in enumerate(data["arrays"].items())
    ]
    text = entry("inputs", inputs, "{}")
    if "gys" in parts:
        gys = [tensor(gy, request["dtype"], request["gy_layout"]) for gy in data["gy"] if gy is not None]
        text += entry("gys", gys)
    for key, field in (("vs", "tangents"), ("ws", "second_tangents")):
        if key in parts:
            text += entry(key, [tensor(data[field][n], dtypes[n]) for n in request["variables"]])
    return f"{name} = dict(\n{text})"


def _verdict(subject: Subject, call: str) -> str:
    symptom = str(subject.row.symptom)
    watchdog = f"faulthandler.dump_traceback_later({min(subject.call_timeout, 1e6)}, exit=True)\n"
    start = watchdog * (symptom == "crash")
    if subject.targets is None:
        return start + _MUST_RAISE.format(call=call)
    form = {"exception": _MUST_RETURN, "changed": _MUST_KEEP}.get(symptom, "results = {call}")
    rows = textwrap.indent("".join(_target(*item, subject.row) for item in subject.targets.items()), "    ")
    targets = f"# Name, dtype, right values (from a float64 definition) and tolerances.\ntargets = [\n{rows}]"
    return f"{targets}\n{start}{form.format(call=call)}\njudge(targets, results)"


def _target(name: str, target: Target, row: Row) -> str:
    value, tolerance = target.value, target.tolerance
    if value.dtype.kind == "f":
        with np.errstate(all="ignore"):
            # Past the dtype's end the right value is an overflow.
            rounded = format_of(target.dtype).round(value)
            value = np.where(np.isinf(rounded), rounded, value)
        # Near it the harness also allows one, so those elements are judged only if they show the fault.
        is_lax = np.asarray(np.isfinite(target.value) & (ratios(target, np.copysign(np.inf, value)) <= 1))
        for element in row.detail.worst if row.detail and row.detail.tensor == name else ():
            is_lax[tuple(element.index)] = False
        tolerance = np.where(is_lax, np.nan, tolerance)
    # Three digits, rounded up.
    short = np.array([float(f"{1.005 * t:.3g}") for t in tolerance.ravel().tolist()]).reshape(value.shape)
    return f"({name!r}, {target.dtype!r},\n {array_literal(value)},\n {array_literal(short)}),\n"
