"""Names that lead from one file or flag to another, and match nothing in a run.

A near miss is an error. Any other such name may belong to a file that the run was not given, and is a notice.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching

from opconform.checks import ACCUMULATE, CONSTANT_WEIGHTS, FORM_OF, FORWARD_OVER_FORWARD, Route, Variant
from opconform.errors import near_miss, suggest
from opconform.ids import Case
from opconform.runner.options import Options
from opconform.spec.backend import Backend, shipped_backends
from opconform.spec.document import Document, Key
from opconform.spec.load import TRUTH_WORDS, shipped_families
from opconform.spec.op import Spec

# What an op's name, or a pattern for one, may hold.
_OP_OR_PATTERN = re.compile(r"([a-z0-9_*?]|\[.+?\])+")
_ROUTES: tuple[Route, ...] = ACCUMULATE, CONSTANT_WEIGHTS, FORWARD_OVER_FORWARD, *FORM_OF


@dataclass(frozen=True)
class Stray:
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class _Use:
    """A name where a file gives it."""

    name: str
    document: Document
    key: Key
    # The names given with it. It is no slip for one of those.
    beside: Collection[str] = ()

    def stray(self, cause: str, is_error: bool = False) -> Stray:
        return Stray(self.document.problem(self.key, cause), is_error)

    def slip(self, choices: Iterable[str]) -> str | None:
        return near_miss(self.name, (choice for choice in choices if choice not in self.beside))


@dataclass(frozen=True)
class Names:
    options: Options
    # The selected specs, and all that were read.
    specs: Mapping[str, Spec]
    library: Mapping[str, Spec]
    backends: Mapping[str, Backend]

    def strays(self) -> Iterator[Stray]:
        for spec in self.specs.values():
            yield from self._of_spec(spec)
        for backend in self.backends.values():
            yield from self._variants_in_gaps(backend)
            if not backend.layers[0].is_shipped:
                yield from self._bound_ops(backend)
                yield from self._of_known(backend)
                yield from _options(backend)

    @property
    def _catalogue(self) -> Collection[str]:
        return self.library if self.options.specs else shipped_families()

    def _of_spec(self, spec: Spec) -> Iterator[Stray]:
        shipped = shipped_backends() if spec.bindings else {}
        for name in spec.bindings:
            use = _Use(name, spec.document, ("bindings", name), spec.bindings)
            if name in self.backends:
                yield from _shadowed(use, spec, self.backends[name])
            elif name in shipped:
                continue
            elif meant := use.slip([*self.backends, *shipped]):
                yield use.stray(
                    f"no backend of this name is shipped or given (did you mean '{meant}'?)", True
                )
            else:
                hint = suggest(name, self.backends)
                yield use.stray(f"not run, since no backend of this name is shipped or given{hint}")

    def _bound_ops(self, backend: Backend) -> Iterator[Stray]:
        layer = backend.layers[0]
        places, kept = layer.listed_ops, layer.model.ops
        listed = [_Use(op, *place, places) for op, place in places.items()]
        yield from self._ops(listed, "these bindings are not run")
        if kept is None:
            return
        uses = [_Use(op, layer.document, ("ops", index), kept) for index, op in enumerate(kept)]
        yield from self._ops(uses, "these names select nothing", takes_patterns=False)
        for use in uses:
            if use.name in self.specs and not backend.bindings(self.specs[use.name]):
                yield use.stray(f"{backend.name} has no binding for '{use.name}' to keep")
        yield from (use.stray("not run, since 'ops' leaves it out") for use in listed if use.name not in kept)

    def _of_known(self, backend: Backend) -> Iterator[Stray]:
        ops = []
        for deviation in (d for d in backend.deviations if d.document.path == backend.known_file):
            for index, match in enumerate(deviation.model.match):
                document, place = deviation.document, deviation.place(index)
                # An op that the backend binds is spelt as meant, or is told of there.
                unbound = (op for op in match.op if not matching(backend.layers[0].listed_ops, op))
                ops += [_Use(op, document, (*place, "op"), match.op) for op in unbound]
                named = [op for pattern in match.op for op in matching(self._catalogue, pattern) or [pattern]]
                if all(op in self.library for op in named):
                    for key in ("variant", "not_variant"):
                        uses = [_Use(name, document, (*place, key)) for name in getattr(match, key)]
                        yield from _variants(uses, backend, [self.library[op] for op in named])
        yield from self._ops(ops, "these entries explain nothing", takes_patterns=True)

    def _variants_in_gaps(self, backend: Backend) -> Iterator[Stray]:
        for spec in self.specs.values():
            for binding in (found for found in backend.bindings(spec) if not found.is_shipped):
                for index, gap in enumerate(binding.model.unsupported):
                    key = *binding.key, "unsupported", index, "variant"
                    yield from _variants(
                        [_Use(n, binding.document, key) for n in gap.variant], backend, [spec]
                    )
        layer = backend.layers[0]
        # A backend's gap may speak of any op.
        if not layer.is_shipped and len(self.library) == len(self._catalogue):
            for index, gap in enumerate(layer.model.unsupported):
                uses = [_Use(name, layer.document, ("unsupported", index, "variant")) for name in gap.variant]
                yield from _variants(uses, backend, self.library.values())

    def _ops(self, uses: Iterable[_Use], effect: str, takes_patterns: bool = False) -> Iterator[Stray]:
        """An error for each slip, and one notice for all the other ops that no spec has."""
        existing, outside = [*self.library, *shipped_families()], list[_Use]()
        for use in uses:
            name = use.name
            if matching(existing, name) if takes_patterns else name in existing:
                continue
            if not _OP_OR_PATTERN.fullmatch(name) or not (takes_patterns or name.replace("_", "a").isalnum()):
                cause = f"'{name}' cannot be an op, whose name holds only a to z, digits and '_'"
                yield use.stray(cause + suggest(name, existing), True)
            elif (meant := use.slip(self._catalogue)) and not self._has_file(name):
                subject = "this op" if use.key[-1] == name else f"an op '{name}'"
                yield use.stray(f"no spec has {subject} (did you mean '{meant}'?)", True)
            else:
                outside.append(use)
        if outside:
            names = dict.fromkeys(f"'{use.name}'{suggest(use.name, existing)}" for use in outside)
            place = f"{outside[0].document.path}:{outside[0].document.line(outside[0].key)}"
            yield Stray(f"{place}: {effect}, since no spec of this run has their op: {', '.join(names)}")

    def _has_file(self, op: str) -> bool:
        """A run on one spec of a folder, as when a failure is repeated, leaves out its neighbours."""
        files = (spec.document.path for spec in self.library.values())
        return any(file.with_name(op + file.suffix).is_file() for file in files)


def _shadowed(use: _Use, spec: Spec, backend: Backend) -> Iterator[Stray]:
    """A backend file that lists bindings has exactly those."""
    layer, found = backend.layers[0], backend.bindings(spec)
    if found and found[0].document is spec.document:
        return
    if found:
        document = found[0].document
        yield use.stray(
            f"not run, since the binding at {document.path}:{document.line(found[0].key)} shadows it"
        )
    elif layer.model.ops is not None and spec.op not in layer.model.ops:
        yield use.stray(f"not run, since 'ops' in {layer.document.path} leaves '{spec.op}' out")
    else:
        cause = f"{layer.document.path} shadows it: that lists all its bindings, and has none for '{spec.op}'"
        yield use.stray(f"not run, since {cause}; move this one there")


def _options(backend: Backend) -> Iterator[Stray]:
    layer, taken = backend.layers[0], backend.option_names
    is_open = bool(layer.model.adapter) and layer.model.takes_options is None
    for name, value in layer.model.options.items():
        use = _Use(name, layer.document, ("options", name), layer.model.options)
        if name in taken:
            if isinstance(value, str) and value.lower() in TRUTH_WORDS and not layer.model.adapter:
                yield use.stray(f"'{value}' is text, and any text counts as true; write true or false", True)
        elif not is_open:
            hint = suggest(name, taken) or f"; it takes {', '.join(taken) or 'none'}"
            yield use.stray(f"the adapter has no such option{hint}", bool(use.slip(taken)))
        elif not backend.adapters_mention(name):
            cause = (
                f"{layer.model.adapter} does not mention this option, and 'takes_options' does not list it"
            )
            yield use.stray(cause + suggest(name, taken), bool(use.slip(taken)))


def _variants(uses: Sequence[_Use], backend: Backend, specs: Iterable[Spec]) -> Iterator[Stray]:
    """Only a started adapter can list its routes, so a name in its text may be one."""
    if not uses:
        return
    variants = [Variant(second_call=True), *(Variant(route=route) for route in _ROUTES)]
    for spec in specs:
        variants += [Variant(binding.variant) for binding in backend.bindings(spec)]
        variants += [Variant(only=name) for name in spec.model.inputs]
        variants += [Variant(name=name) for name in (*spec.model.invalid, *spec.model.identities)]
    labels = [part for variant in variants for part in variant.parts]
    for use in uses:
        if use.name not in labels and not backend.adapters_mention(use.name):
            cause = f"no row has the label '{use.name}'{suggest(use.name, labels)}"
            yield use.stray(cause, bool(use.slip(labels)))


def idle_flags(options: Options, asked: Mapping[str, Spec], cases: Sequence[Case]) -> Iterator[str]:
    """Notices of the values that the other flags, or the selected specs, leave nothing of.

    `asked` holds the selected specs, and those that `--exclude` took from them.
    """
    specs = {op: spec for op, spec in asked.items() if not options.excludes(op)}
    for pattern in options.ops:
        if not matching(asked, pattern):
            yield f"--op {pattern}: not run, since no --case is of this op"
        elif not matching(specs, pattern):
            yield f"--op {pattern}: not run, since --exclude leaves it out"
    for case in cases:
        if options.excludes(case.op):
            yield f"--case {case.id}: not run, since --exclude leaves it out"
        elif case.op not in specs or (options.dtypes and case.dtype not in options.dtypes):
            yield f"--case {case.id}: not run, since --op or --dtype leaves it out"
    dtypes = {case.dtype for case in cases} or {d for spec in specs.values() for d in spec.model.dtypes}
    for dtype in options.dtypes:
        if dtype not in dtypes:
            yield f"--dtype {dtype}: not run, since no selected case has it"
    for check in options.selected_checks if options.checks else ():
        if not any(spec.has(check) for spec in specs.values()):
            yield f"--check {check}: not run, since no selected op has it"
