"""One op as text: its spec, with the bindings that lie in the backends' folders."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from opconform.errors import InputError, suggest
from opconform.spec.backend import Backend
from opconform.spec.binding import Binding, Gap
from opconform.spec.document import Key
from opconform.spec.load import load_spec, load_specs, shipped_files
from opconform.spec.lookup import named, names_of, spelt_names
from opconform.spec.op import Spec
from opconform.spec.schema import Input


def find_specs(op: str, paths: Sequence[Path]) -> tuple[Spec, list[Spec]]:
    """The spec of this name, or else the first that has it in some list; and the others that have it there.

    They are among the specs in `paths`, or the shipped ones if there are none.
    """
    specs, problems = load_specs(paths) if paths else ({}, [])
    if problems:
        raise InputError(*problems)
    own = specs.get(op) or (load_spec(shipped_files()[op]) if not paths and op in shipped_files() else None)
    found = [*([own] if own else []), *(spec for spec in named(op, paths) if spec.op != op)]
    if not found:
        hint = suggest(op, specs or shipped_files()) or "; `opconform list` prints the ops"
        raise InputError(f"no spec has an op '{op}'{hint}")
    return found[0], found[1:]


def also_named(op: str, others: Iterable[Spec]) -> Iterator[str]:
    for spec in others:
        yield f"Note: {spec.op} is also called {op} in another list: {', '.join(spelt_names(spec))}"


def describe(spec: Spec, backends: Iterable[Backend]) -> str:
    model = spec.model
    head = [
        f"{spec.op}: {model.summary}" if model.summary else spec.op,
        *[f"Names: {', '.join(spelt_names(spec))}"] * bool(names_of(spec)),
        f"Family: {spec.family}",
        f"Dtypes: {', '.join(model.dtypes)}",
        f"File: {spec.document.path}",
    ]
    sections = {
        "Description": [model.description] * bool(model.description),
        "Inputs": [line for name, found in model.inputs.items() for line in _input(name, found)],
        "Params": list(_params(spec)),
        "Let": [_labelled(f"{name} =", text) for name, text in model.let.items()],
        "Where": model.where,
        f"Reference, in {spec.framework}" if spec.framework else "Reference": [spec.reference.text],
        **{f"Helper {path.name}": [source.decode(errors="replace")] for path, source in spec.helpers.items()},
        "Canonical form": [model.canonical] if model.canonical else [],
        "Outputs": [
            f"y[{index}]: " + (", ".join(f"{key} {text}" for key, text in output if text) or "as usual")
            for index, output in enumerate(model.outputs)
        ],
        "Identities": [
            f"{name}:\n{_under([i.left, f'== {i.right}'])}" for name, i in model.identities.items()
        ],
        "Invalid calls": list(model.invalid),
        "Sizes in tier full": [
            _settings(row) for grid in model.grids if not grid.params for row in grid.rows
        ],
        "Bindings": list(_bindings(spec, backends)),
    }
    body = (f"{title}\n{_under(lines)}" for title, lines in sections.items() if lines)
    return "\n\n".join(["\n".join(head), *body])


def _under(texts: Iterable[str]) -> str:
    return textwrap.indent("\n".join(text.rstrip() for text in texts), "  ")


def _labelled(label: str, code: str) -> str:
    """On the label's line if the code is one line, and else under it."""
    return f"{label}\n{_under([code])}" if "\n" in code.strip() else f"{label} {code.strip()}"


def _input(name: str, declared: Input) -> list[str]:
    alias = declared.same_as
    facts = {
        "shape": declared.shape,
        "range": declared.range and " to ".join(declared.range),
        "domain": declared.domain and "the range; values beyond it, inf and NaN are drawn too",
        "dtype": declared.dtype,
        "value": declared.value,
        "present where": declared.when != "True" and declared.when,
        "constant where": declared.constant != "False" and declared.constant,
        "same tensor as": alias and alias.input + ("" if alias.when == "True" else f" where {alias.when}"),
        "also drawn in": declared.mixed
        and "a dtype other than the case's" + ", which the result may have" * (declared.mixed == "promoted"),
    }
    return [name, _under(_labelled(f"{label}:", text) for label, text in facts.items() if text)]


def _params(spec: Spec) -> Iterator[str]:
    for name, (default, *others) in spec.model.params.items():
        also = f"  (also {', '.join(map(json.dumps, others))})" if others else ""
        yield f"{_settings({name: default})}{also}"
    for block, (defaults, *rows) in spec.model.blocks.items():
        yield f"{block}, which vary together:"
        yield _under([_settings(defaults), *(f"also {_settings(row)}" for row in rows)])


def _settings(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {json.dumps(value)}" for name, value in values.items())


def _bindings(spec: Spec, backends: Iterable[Backend]) -> Iterator[str]:
    """Backends that inherit one binding share its entry."""
    shared: dict[tuple[Path, Key, str | None], tuple[Sequence[Binding], list[str]]] = {}
    unbound = []
    for backend in backends:
        if found := backend.bindings(spec):
            key = found[0].document.path, found[0].key, backend.get("computes_in")
            shared.setdefault(key, (found, []))[1].append(backend.name)
        else:
            unbound.append(backend.name)
    for (*_, claim), ((main, *variants), names) in shared.items():
        yield f"{', '.join(names)}  ({main.document.path}:{main.document.line(main.key)})"
        others = (f"variant {v.variant}:\n{_under(_route(v, claim))}" for v in variants)
        yield _under([*_route(main, claim), *others])
    if unbound:
        yield f"No binding: {', '.join(unbound)}"


def _route(binding: Binding, backend_computes_in: str | None) -> Iterator[str]:
    model = binding.model
    for check, code in binding.codes.items():
        yield _labelled(f"{check}:", code.text)
    if model.when:
        yield _labelled("runs where:", model.when)
    if model.composed != "False":
        yield "composed of other ops" + ("" if model.composed == "True" else f" where {model.composed}")
    if dtype := model.computes_in or backend_computes_in:
        yield f"computes in: {dtype}"
    if model.mixed:
        yield "takes mixed dtypes"
    if model.forms:
        yield f"forms: {', '.join(model.forms)}"
    if model.buffers:
        yield "writes into the harness's buffers"
    if model.mutates:
        yield f"may overwrite: {', '.join(model.mutates)}"
    yield from map(_gap, model.unsupported)


def _gap(gap: Gap) -> str:
    limits = {
        "where": gap.when,
        "checks": ", ".join(gap.checks),
        "dtypes": ", ".join(gap.dtypes),
        "variant": ", ".join(gap.variant),
        "on the error": gap.error,
    }
    lines = [_labelled(f"{label}:", text) for label, text in limits.items() if text]
    return f"unsupported: {gap.reason}\n{_under(lines)}"
