"""The commands that run no backend: `list`, `show`, `validate` and `schema`."""

import fnmatch
import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from opconform.cli import flags
from opconform.errors import InputError
from opconform.runner.options import Options
from opconform.spec.op import Spec


def list_(
    backend: flags.Backends = None,
    spec: flags.Specs = None,
    op: flags.Ops = None,
    exclude: flags.Excluded = None,
    dtype: flags.Dtypes = None,
    tier: flags.Tier = "quick",
    cases: Annotated[bool, Option("--cases", help="Print each case's id.")] = False,
    unbound: Annotated[
        bool, Option("--unbound", help="List only the ops that a backend does not bind, and who lacks them.")
    ] = False,
) -> None:
    """List the ops, with their number of cases and the backends that bind them."""
    from opconform.runner.plan import make_plan

    if cases and unbound:
        raise InputError("--cases and --unbound: give only one of them")
    chosen = tuple(backend or ()), tuple(spec or ()), _with_other_names(op or [], spec or [], cases)
    plan = make_plan(Options(*chosen, dtypes=tuple(dtype or ()), tier=tier, excluded=tuple(exclude or ())))
    width = max(map(len, plan.specs))
    for name, found in plan.specs.items():
        if cases:
            print("\n".join(case.id for case in plan.cases(found)))
        elif unbound:
            if lacking := " ".join(b.name for b in plan.backends.values() if not b.bindings(found)):
                print(f"{name:<{width}}  {found.family:<14} {lacking}")
        else:
            bound = " ".join(b.name for b in plan.backends.values() if b.bindings(found))
            print(
                f"{name:<{width}}  {found.family:<14} {len(plan.cases(found)):>5} cases  "
                f"{bound}{_names(found)}"
            )
    for each in plan.backends.values() if unbound else ():
        count = sum(bool(each.bindings(found)) for found in plan.specs.values())
        print(f"{each.name} binds {count} of {len(plan.specs)} ops.")


def _with_other_names(patterns: list[str], paths: list[Path], is_for_run: bool) -> tuple[str, ...]:
    """Each pattern, and the ops that it names in another list. The name of an op of ours finds it alone."""
    from opconform.spec.load import load_specs, shipped_files
    from opconform.spec.lookup import named

    own = list(load_specs(paths)[0] if paths else shipped_files()) if patterns else []
    found = []
    for pattern in patterns:
        is_own = bool(fnmatch.filter(own, pattern))
        others = (
            []
            if is_own and (is_for_run or pattern not in own)
            else [spec.op for spec in named(pattern, paths)]
        )
        found += [pattern] * (is_own or not others) + others
    return tuple(dict.fromkeys(found))


def _names(spec: Spec) -> str:
    from opconform.spec.lookup import spelt_names

    return f"  ({names})" if (names := " ".join(spelt_names(spec))) else ""


def show(
    op: Annotated[str, Argument(help="The op's name, or its name in ATen, the array API or ONNX.")],
    backend: flags.Backends = None,
    spec: flags.Specs = None,
) -> None:
    """Print an op whole: its inputs, params and definition, and each backend's binding."""
    from opconform.report.text import plain
    from opconform.spec.backend import default_backends, load_backend
    from opconform.tools.show import also_named, describe, find_specs

    found, others = find_specs(op, spec or ())
    backends = [load_backend(source) for source in dict.fromkeys(backend or default_backends())]
    print(plain("\n\n".join([describe(found, backends), *also_named(op, others)])))


def validate(
    files: Annotated[
        list[Path] | None,
        Argument(help="Specs, backend files, bindings, known deviations or results; or folders of them."),
    ] = None,
    backend: flags.Backends = None,
    spec: flags.Specs = None,
    op: flags.Ops = None,
    exclude: flags.Excluded = None,
    tier: flags.Tier = "quick",
) -> None:
    """Check files of any kind, and evaluate the references, without running a backend."""
    from opconform.report.text import plain
    from opconform.runner.validation import validate_files

    chosen = tuple(backend or ()), tuple(spec or ()), tuple(op or ())
    for line in validate_files(files or (), Options(*chosen, tier=tier, excluded=tuple(exclude or ()))):
        print(plain(line))


def schema(kind: Annotated[str, Argument(help="spec, backend, bindings or known.")] = "spec") -> None:
    """Print the JSON Schema of a kind of file, for editors."""
    from opconform.spec.backend import BackendModel
    from opconform.spec.binding_files import BINDING_FILE
    from opconform.spec.known import KNOWN
    from opconform.spec.schema import SpecModel

    makers = {
        "spec": SpecModel.model_json_schema,
        "backend": BackendModel.model_json_schema,
        "bindings": BINDING_FILE.json_schema,
        "known": KNOWN.json_schema,
    }
    if kind not in makers:
        raise InputError(f"schema {kind}: not one of {', '.join(makers)}")
    print(json.dumps(makers[kind](), indent=1))
