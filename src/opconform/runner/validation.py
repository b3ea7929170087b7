"""Everything about a set of files that can be checked without a backend."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from opconform.cases.identities import identity_cases
from opconform.cases.naming import case_of
from opconform.cases.regimes import REGIMES
from opconform.errors import InputError
from opconform.oracle.cache import Oracle
from opconform.report.text import listed, plural
from opconform.runner.given_files import sort_files
from opconform.runner.identities import expect_identity
from opconform.runner.options import Options
from opconform.runner.plan import Plan, binding_problems, guard_of, make_plan
from opconform.spec.backend import Backend, folder_problems, load_backend, shipped_backends
from opconform.spec.kinds import Kind
from opconform.spec.load import load_specs
from opconform.spec.op import Spec

_NOUNS = {Kind.BINDINGS: "bindings file", Kind.KNOWN: "known-deviations file", Kind.RESULTS: "results file"}


def validate_files(paths: Sequence[Path], options: Options) -> list[str]:
    """Files of any kind, beside those of `options`. Gives the lines to print."""
    files = sort_files(paths)
    options = replace(
        options,
        specs=(*files.of(Kind.SPEC), *options.specs),
        backends=(*map(_as_source, files.of(Kind.BACKEND)), *options.backends),
    )
    problems, notices, counts = list(files.problems()), [], []
    # Whoever gives only other files has not asked about the shipped references, which take minutes.
    evaluates = bool(not paths or options.specs or options.ops)
    try:
        if evaluates or options.backends:
            plan = validate(options, evaluates)
            notices = [f"notice: {notice}" for notice in plan.notices]
            counts = [plural(len(plan.specs), "spec")] * evaluates + [plural(len(plan.backends), "backend")]
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*dict.fromkeys(problems))
    counts += [plural(len(found), noun) for kind, noun in _NOUNS.items() if (found := files.of(kind))]
    return [*notices, f"Valid: {listed(counts, 'and')}."]


def _as_source(path: Path) -> str:
    """A shipped backend's file goes by its name, so that it is not read as a second one."""
    names = (name for name, file in shipped_backends().items() if file.resolve() == path.resolve())
    return next(names, str(path))


def validate(options: Options, evaluates: bool = True) -> Plan:
    problems: list[str] = []
    try:
        plan = make_plan(options)
        given = list(plan.backends.values())
    except InputError as error:
        # The files that did load are still evaluated, so that one bad file hides no other.
        problems += error.problems
        specs = load_specs(options.specs)[0] if options.specs else {}
        plan = Plan(options, specs, {}, dict(specs))
        given = list(_loadable(options.backends))
    oracle = Oracle()
    others = [load_backend(name) for name in shipped_backends() if name not in plan.backends]
    problems += folder_problems([*given, *others], plan.library.values())
    for spec in plan.specs.values():
        for backend in others:
            if backend.name in spec.bindings or (spec.is_in_catalogue and backend.layers[0].binding_folder):
                try:
                    problems += binding_problems(spec, backend)
                except InputError as error:
                    problems += error.problems
        problems += _first_problem(plan, spec, oracle) if evaluates else ()
    oracle.prune()
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return plan


def _loadable(sources: Iterable[str]) -> Iterator[Backend]:
    for source in sources:
        with contextlib.suppress(InputError):
            yield load_backend(source)


def _first_problem(plan: Plan, spec: Spec, oracle: Oracle) -> Iterator[str]:
    try:
        with guard_of(plan.options):
            cases = plan.cases(spec)
            twins = [case_of(spec, call.twin, spec.steady_dtype) for call in spec.model.invalid.values()]
            # Only tame cases can blame the spec.
            for case in [*(case for case in cases if REGIMES[case.regime].tame), *twins]:
                oracle.expected(spec, case, 0)
            for name in spec.model.identities:
                for case in identity_cases(spec, name, cases):
                    expect_identity(spec, case, name, 0, plan.spec_of)
    except InputError as error:
        yield from error.problems
