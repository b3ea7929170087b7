"""A loaded spec, and what follows from its text alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from opconform.checks import Check
from opconform.dtypes import DTYPES, FLOATS, is_complex
from opconform.files import shipped
from opconform.spec.binding import Binding, routes
from opconform.spec.code import Code
from opconform.spec.document import Document, Key
from opconform.spec.schema import WORDS, Input, SpecModel


@dataclass(frozen=True, eq=False)
class Spec:
    model: SpecModel
    document: Document
    # Each helper file, with the text that was read.
    helpers: Mapping[Path, bytes]
    # Only a spec that is built in Python has the next two. The oracle's cache on disk cannot hold its cases.
    # What its expressions see beside `np` and `ref`.
    objects: Mapping[str, Any] = field(default_factory=dict)
    # Of each output, where that need not be the case's.
    output_dtypes: tuple[str, ...] = ()

    @property
    def op(self) -> str:
        return self.model.op

    @property
    def family(self) -> str:
        return self.model.family or self.document.path.absolute().parent.name

    @cached_property
    def is_shipped(self) -> bool:
        return self.document.path.is_relative_to(shipped("specs"))

    @cached_property
    def is_in_catalogue(self) -> bool:
        """A shipped spec, even if `--spec` named it by a relative path or through a link."""
        return self.document.path.resolve().is_relative_to(shipped("specs").resolve())

    def has(self, check: Check) -> bool:
        return bool(
            {Check.IDENTITY: self.model.identities, Check.INVALID: self.model.invalid}.get(check, True)
        )

    def code(self, text: str, *key: str | int) -> Code:
        return Code.at(self.document, key, text)

    def worded(self, text: str, *key: str | int) -> Code:
        """For a key that takes a bare word, such as a dtype's name, or else an expression."""
        return self.code(repr(text) if text in WORDS[str(key[-1])] else text, *key)

    @cached_property
    def main_dtypes(self) -> list[str]:
        """Those that meet every layout, regime and size. The spec's others get a few cases each."""
        dtypes = self.model.dtypes
        kinds = (
            [name for name in dtypes if name in FLOATS],
            [name for name in dtypes if is_complex(name)],
            [name for name in dtypes if name in DTYPES],
            [name for name in dtypes if name in ("int32", "int64")],
        )
        return next(filter(None, kinds), dtypes[:1])

    @cached_property
    def trial_dtype(self) -> str:
        """In which the reference is evaluated to learn of its sizes and steps."""
        first = self.main_dtypes[0]
        return "complex128" if is_complex(first) else "float64" if first in DTYPES else first

    @cached_property
    def steady_dtype(self) -> str:
        """The one that every backend is likeliest to have."""
        return next(
            (d for d in ("float32", "complex64", "int32") if d in self.main_dtypes), self.main_dtypes[0]
        )

    @cached_property
    def output_codes(self) -> list[dict[str, Code]]:
        """By output, and then by key."""
        return [
            {key: self.worded(text, "outputs", index, key) for key, text in output if text}
            for index, output in enumerate(self.model.outputs)
        ]

    @cached_property
    def framework(self) -> str:
        """The one that the reference is written in; empty for NumPy."""
        written = self.model.reference
        return "" if isinstance(written, str) else next(name for name, text in written if text)

    @cached_property
    def reference(self) -> Code:
        """Its text. `lowering.written.reference_outputs` evaluates it."""
        written = self.model.reference
        if isinstance(written, str):
            return self.code(written, "reference")
        return self.code(getattr(written, self.framework), "reference", self.framework)

    @cached_property
    def lets(self) -> dict[str, Code]:
        return {name: self.code(text, "let", name) for name, text in self.model.let.items()}

    @cached_property
    def conditions(self) -> list[Code]:
        return [self.code(text, "where", index) for index, text in enumerate(self.model.where)]

    @cached_property
    def axes(self) -> list[list[dict[str, Any]]]:
        """Each independent choice of params, as its alternatives; the first is the default."""
        singles = [[{name: value} for value in values] for name, values in self.model.params.items()]
        return singles + [[rows[0] | row for row in rows] for rows in self.model.blocks.values()]

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {name: value for axis in self.axes for name, value in axis[0].items()}

    def values(self, param: str) -> list[Any]:
        found = [choice[param] for axis in self.axes for choice in axis if param in choice]
        return list({repr(value): value for value in found}.values())

    def names_behind(self, codes: Iterable[Code]) -> set[str]:
        """The names that some code reads, itself or through `let`."""
        names = {name for code in codes for name in code.reads}
        for name, code in reversed(self.lets.items()):
            names.update(code.reads if name in names else ())
        return names

    def params_behind(self, codes: Iterable[Code]) -> set[str]:
        return self.names_behind(codes) & self.defaults.keys()

    @cached_property
    def reference_params(self) -> set[str]:
        return self.params_behind([self.reference, *(c for each in self.output_codes for c in each.values())])

    @cached_property
    def size_params(self) -> list[str]:
        """Params that shape the inputs and that the reference does not read, so any size is the same op."""
        shapes = [self.code(i.shape, "inputs", n, "shape") for n, i in self.model.inputs.items() if i.shape]
        free = self.params_behind(shapes) - self.reference_params - set(self.model.fixed)
        return [name for name in self.defaults if name in free]

    @cached_property
    def bindings(self) -> dict[str, tuple[Binding, ...]]:
        """The inline ones, by backend. `Backend.bindings` finds those in adapters' folders too."""
        return {n: routes(b, self.document, ("bindings", n)) for n, b in self.model.bindings.items()}

    @property
    def settings_scope(self) -> list[str]:
        """The names that an expression over params sees."""
        return ["np", "ref", *(path.stem for path in self.helpers), *self.defaults, *self.model.let]

    def input_codes(self, declared: Input, key: Key) -> Iterator[Code]:
        """An input's expressions over params: all but its `value`."""
        for name in ("shape", "when", "constant"):
            if text := getattr(declared, name):
                yield self.code(text, *key, name)
        for index, text in enumerate(declared.range or ()):
            yield self.code(text, *key, "range", index)
        if declared.dtype:
            yield self.worded(declared.dtype, *key, "dtype")
        if declared.same_as:
            yield self.code(declared.same_as.when, *key, "same_as", "when")
