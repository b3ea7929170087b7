"""From options to items, with every problem of every file found first."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from fnmatch import filter as matching
from fnmatch import fnmatchcase
from typing import TypeVar

from opconform import ids, results
from opconform.cases.naming import resolve
from opconform.cases.regimes import REGIMES
from opconform.cases.tiers import draw
from opconform.checks import CHECKS, Check
from opconform.definition.guard import guarded
from opconform.dtypes import NAMES
from opconform.errors import InputError, suggest
from opconform.ids import Case
from opconform.oracle.cache import size_limit
from opconform.oracle.footprint import free_memory
from opconform.results import Results, Row, Status
from opconform.runner import deviations, left_out, shell
from opconform.runner.names import Names, idle_flags
from opconform.runner.options import Options
from opconform.spec.backend import Backend, default_backends, load_backend, misfiled_bindings
from opconform.spec.known import Deviation
from opconform.spec.load import load_spec, load_specs, shipped_files
from opconform.spec.op import Spec
from opconform.worker.layouts import LAYOUTS

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    op: str
    backend: str
    check: Check

    def __str__(self) -> str:
        return f"{self.op}-{self.backend}-{self.check}"

    def row(self, status: Status, message: str, case: Case | None = None) -> Row:
        """For an item that did not run. Without a case it stands for them all."""
        name, dtype = (case.id, case.dtype) if case else ("", "")
        return Row(self.op, self.backend, self.check, "", name, dtype, status, message=message)


@dataclass
class Plan:
    options: Options
    # The selected ops.
    specs: dict[str, Spec]
    backends: dict[str, Backend]
    # Every spec that was read, which identities may call.
    library: dict[str, Spec]
    named_cases: list[Case] = field(default_factory=list)
    baseline: Results | None = None
    # What is doubtful about the files and options, and no error.
    notices: list[str] = field(default_factory=list)

    @property
    def items(self) -> list[Item]:
        """Backend by backend, so that one worker is alive at a time."""
        index, count = self.options.part
        return [
            Item(op, backend, check)
            for backend in self.backends
            for op, spec in self.specs.items()
            # By name, so that shards agree whatever else they select, and each op's oracle is computed once.
            if zlib.crc32(op.encode()) % count == index - 1
            for check in self.options.selected_checks
            if spec.has(check)
        ]

    def cases(self, spec: Spec) -> list[Case]:
        named = [case for case in self.named_cases if case.op == spec.op]
        found = named if self.named_cases else draw(spec, self.options.tier)
        return [case for case in found if case.dtype in (self.options.dtypes or NAMES)]

    def narrows(self, deviation: Deviation) -> bool:
        """Whether the options leave out rows that the entry may explain, beyond those of other shards."""
        options = self.options
        others = {*self.library, *(shipped_files() if deviation.is_shipped or not options.specs else ())}
        for match in deviation.model.match:
            ops = {op for pattern in match.op for op in matching(others, pattern) or [pattern]}
            if not ops <= self.specs.keys():
                return True
            for chosen, matched in (
                (options.checks, match.check or CHECKS),
                (options.dtypes, match.dtype or NAMES),
            ):
                if chosen and not {*matched} <= {*chosen}:
                    return True
        return options.tier == "smoke" or bool(options.cases)

    def spec_of(self, op: str) -> Spec | None:
        if op not in self.library and op in (files := shipped_files()):
            self.library[op] = load_spec(files[op])
        return self.library.get(op)


def guard_of(options: Options) -> AbstractContextManager[None]:
    """For all that runs a user's specs."""
    return guarded(options.call_timeout) if options.specs else nullcontext()


def make_plan(options: Options) -> Plan:
    with guard_of(options):
        return _make_plan(options)


def _make_plan(options: Options) -> Plan:
    problems: list[str] = []

    def attempt(action: Callable[..., T], *args: object) -> T | None:
        try:
            return action(*args)
        except InputError as error:
            problems.extend(error.problems)
            return None

    given_cases = [case for text in options.cases if (case := attempt(ids.parse, text))]
    case_ops = [case.op for case in given_cases]
    library, found = load_specs(options.specs, [*options.ops, *case_ops])
    problems += found
    known_ops = list(library if options.specs else shipped_files())
    for flag, patterns in (("op", options.ops), ("exclude", options.excluded), ("case", case_ops)):
        for pattern in patterns:
            if not found and not any(fnmatchcase(op, pattern) for op in known_ops):
                problems.append(f"--{flag}: no spec has an op '{pattern}'{suggest(pattern, known_ops)}")
    asked = {
        op: spec
        for op, spec in library.items()
        if any(fnmatchcase(op, pattern) for pattern in options.ops or "*")
        and (op in case_ops or not case_ops)
    }
    specs = {op: spec for op, spec in asked.items() if not options.excludes(op)}
    if asked and not specs:
        problems.append("--exclude: nothing to check, since it leaves out every selected op")
    backends: dict[str, Backend] = {}
    for source in dict.fromkeys(options.backends or default_backends()):
        if (backend := attempt(load_backend, source)) and backends.setdefault(
            backend.name, backend
        ) is not backend:
            problems.append(
                f"{source}: the name '{backend.name}' is also that of {backends[backend.name].source}"
            )
    for backend in backends.values():
        problems += left_out.problems(backend.layers[0].model.leave_out, backend.layers[0].document, ())
        problems += attempt(lambda b: list(_deviation_problems(b, specs)), backend) or ()
        problems += [problem for spec in specs.values() for problem in binding_problems(spec, backend)]
    problems += misfiled_bindings(backends.values(), library.values())
    strays = attempt(lambda: list(Names(options, specs, library, backends).strays())) or []
    problems += [stray.text for stray in strays if stray.is_error]
    for spec in (spec for spec in specs.values() if not spec.is_shipped):
        # A shape that is wrong or too large is refused before anything runs.
        if not options.cases:
            attempt(draw, spec, options.tier)
    named = [
        attempt(resolve, specs[op], text)
        for op, text in zip(case_ops, options.cases)
        if op in specs and not problems
    ]
    baseline = attempt(results.load, options.baseline) if options.baseline else None
    attempt(size_limit)
    attempt(free_memory)
    if problems:
        raise InputError(*dict.fromkeys(problems))
    plan = Plan(options, specs, backends, library, [case for case in dict.fromkeys(named) if case], baseline)
    plan.notices += [*(stray.text for stray in strays), *idle_flags(options, asked, given_cases)]
    plan.notices += shell.notices(backends.values())
    if not plan.items and not options.shard:
        raise InputError("nothing to check: no selected op has a selected check")
    return plan


def binding_problems(spec: Spec, backend: Backend) -> Iterator[str]:
    scope = [*backend.scope, *spec.defaults, *spec.model.let, *spec.model.inputs]
    for binding in backend.bindings(spec):
        yield from binding.problems(spec.settings_scope, scope)
        yield from binding.unknown_mutated(spec.model.inputs)
        yield from left_out.problems(binding.model.leave_out, binding.document, binding.key)
        extra = [name for name in binding.codes if name != "forward"] + ["buffers"] * binding.model.buffers
        if extra and not backend.is_arrays:
            cause = f"only `extends: arrays` takes this key; {backend.name} differentiates `forward` itself"
            yield binding.document.problem((*binding.key, extra[0]), cause)


def _deviation_problems(backend: Backend, specs: Mapping[str, Spec]) -> Iterator[str]:
    for deviation in backend.deviations:
        for index, match in enumerate(deviation.model.match):
            for key, known in (("regime", REGIMES), ("layout", LAYOUTS), ("gy_layout", LAYOUTS)):
                for name in (name for name in getattr(match, key) if name not in known):
                    cause = f"'{name}' is not a {key}{suggest(name, known)}"
                    yield deviation.document.problem((*deviation.place(index), key), cause)
        yield from deviations.problems(deviation, specs)
